# The checks that are too slow for each change.

.PHONY: test-release

test-release: ## what a release needs beyond .ci/run: slow tests, variants, sanitizers, packages
	@.ci/release

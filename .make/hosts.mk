# The tests on other systems. tests/hosts/on-NAME.sh makes one, builds for it and runs them there.

HOSTS ?= ubuntu-24.04 debian-13 linux-6.1 aarch64
# Holds what was downloaded, for the next run.
HOSTS_CACHE ?= $(BUILD)/hosts
DEBIAN_MIRROR ?= http://deb.debian.org/debian

SHELL_SCRIPTS += $(wildcard tests/hosts/*.sh)

.PHONY: test-hosts

test-hosts: ## test on each of HOSTS="ubuntu-24.04 debian-13 linux-6.1 aarch64"
	$(foreach host, $(HOSTS), $(if $(wildcard tests/hosts/on-$(host).sh),, \
		$(error There is no host called $(host): see `make help`)))
	@mkdir -p '$(HOSTS_CACHE)' $(HOSTS:%='$(BUILD)/on-%')
	+@export BUILD='$(BUILD)' DEBIAN_MIRROR='$(DEBIAN_MIRROR)'; failed=; \
	for host in $(HOSTS); do \
		echo "== $$host"; \
		tests/hosts/on-$$host.sh '$(abspath $(HOSTS_CACHE))'/$$host '$(BUILD)'/on-$$host || \
			failed="$$failed $$host"; \
	done; \
	[ -z "$$failed" ] || { echo "Failed on:$$failed" >&2 && exit 1; }

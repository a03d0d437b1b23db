# Installing and packaging.

PREFIX ?= /usr/local
DESTDIR ?=
VERSION := $(shell sed -n 's/^.define GAUNTLET_VERSION "\(.*\)"/\1/p' src/os/install.h)
# A container engine whose `build` is Docker's: podman, docker or buildah.
CONTAINER ?= $(notdir $(firstword $(shell for name in podman docker buildah; do command -v $$name; done)))
PROFILE ?= minimal
IMAGE ?= gauntlet-$(PROFILE):$(VERSION)
IMAGE_FLAGS ?=

.PHONY: install uninstall dist deb image test-package

install: all ## install under PREFIX=/usr/local, staged in DESTDIR if that is set
	@.make/install.sh install "$(DESTDIR)$(PREFIX:~/%=$(HOME)/%)" '$(BUILD)'

uninstall: ## remove what install put there
	@.make/install.sh uninstall "$(DESTDIR)$(PREFIX:~/%=$(HOME)/%)"

dist: ## make a source archive
	@.make/dist.sh 'gauntlet-$(VERSION)' '$(BUILD)/gauntlet-$(VERSION).tar.gz'

# With the shared library, so that the system's updates of Python reach it.
deb: ## make a Debian package
	@.make/packages.sh deb
	@$(MAKE) BUILD='$(BUILD)/package' PYTHON_LINK=shared all
	@.make/deb.sh '$(VERSION)' '$(BUILD)' '$(PYTHON_PROGRAM)'

test-package: ## check the archive, an installation and the package made from the last commit
	@$(TEST_PYTHON) -B -m pytest -c tests/pytest.ini tests/package

image: ## build a container image that serves PROFILE=minimal, with that profile's packages
	@.make/image.sh '$(CONTAINER)' '$(PROFILE)' '$(IMAGE)' $(IMAGE_FLAGS)

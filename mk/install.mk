# make install, uninstall and dist.

## make install           PREFIX=/usr/local and DESTDIR= as usual; also BINDIR LIBDIR INCLUDEDIR DATADIR MANDIR, or in lower case
## make uninstall         with the same variables
## make dist              the last commit as build/libpqov-VERSION.tar.gz

# GNU's names count only on the command line, since a shell may have a variable such as prefix.
GNU_FOLDERS := prefix bindir libdir includedir datadir mandir
prefix := /usr/local
bindir = $(PREFIX)/bin
libdir = $(PREFIX)/lib
includedir = $(PREFIX)/include
datadir = $(PREFIX)/share
mandir = $(DATADIR)/man
PREFIX ?= $(prefix)
BINDIR ?= $(bindir)
LIBDIR ?= $(libdir)
INCLUDEDIR ?= $(includedir)
DATADIR ?= $(datadir)
MANDIR ?= $(mandir)
MAN1DIR = $(MANDIR)/man1
COMPLETIONSDIR = $(DATADIR)/bash-completion/completions
PKGCONFIGDIR = $(LIBDIR)/pkgconfig
CMAKEDIR = $(LIBDIR)/cmake/pqov
MODULESDIR ?= $(LIBDIR)/ossl-modules
INSTALL ?= install

.PHONY: install uninstall dist

# Each is MODE:FILE:FOLDER[:NAME], where FOLDER names a variable, so that it may hold spaces.
library_files = 644:$(BUILD)/lib$1.a:LIBDIR 644:$(BUILD)/packaging/$1.pc:PKGCONFIGDIR $(if $(WASM),, \
    755:$(call shared_lib,$1):$(if $(WINDOWS),BINDIR,LIBDIR):$(call shared_file,$1) $(if $(WINDOWS),644:$(call shared_lib,$1).a:LIBDIR))
INSTALL_FILES := 644:include/pqov.h:INCLUDEDIR $(call library_files,pqov) \
    $(if $(WASM),,644:$(BUILD)/packaging/pqov-config.cmake:CMAKEDIR 644:$(BUILD)/packaging/pqov-config-version.cmake:CMAKEDIR)
OPENSSL_INSTALL_FILES := 644:include/pqov_keyfile.h:INCLUDEDIR $(call library_files,pqov-keyfile) \
    755:$(BUILD)/pqov$(EXE):BINDIR 644:$(BUILD)/packaging/pqov.1:MAN1DIR \
    644:apps/packaging/pqov.bash:COMPLETIONSDIR:pqov $(if $(WINDOWS),,755:$(PROVIDER):MODULESDIR)
installed = $(INSTALL_FILES) $(if $(HAVE_APPS),$(OPENSSL_INSTALL_FILES))
# The shared libraries, of those in $1, that go by links.
with_links = $(if $(WINDOWS)$(WASM),,$1)

# Some shells leave the ~ in PREFIX=~/.local alone.
tilde_expanded = $(if $(filter ~ ~/%,$(firstword $1)),$(subst @@~,$(HOME),@@$1),$(CURDIR)/$1)
absolute = $(if $(filter-out /%,$(firstword $1)),$(call tilde_expanded,$1),$1)
folder = $(call quote,$(DESTDIR)$(call absolute,$($1)))
field = $(word $1,$(subst :, ,$2))
destination = $(call folder,$(call field,3,$1))/$(or $(call field,4,$1),$(notdir $(call field,2,$1)))

# In a .pc file a folder is relative to the prefix where it can be, and a space is escaped.
pc_path = $(subst $(space),\$(space),$(subst @@,,$(subst @@$(call absolute,$(PREFIX))/,$${prefix}/,@@$(call absolute,$1))))
replace = -e $(call quote,s|@$1@|$(subst |,\|,$(subst &,\&,$(subst \,\\,$2)))|g)

# For pqov-config.cmake, which finds each from LIBDIR.
from_libdir = $(if $(WINDOWS),../$(notdir $(BINDIR))/)$(call shared_file,$1)
SONAME := $(call soname,pqov)
SHARED_FILE := $(call from_libdir,pqov)
KEYFILE_SONAME := $(call soname,pqov-keyfile)
KEYFILE_SHARED_FILE := $(call from_libdir,pqov-keyfile)

$(BUILD)/packaging/%: apps/packaging/%.in FORCE
	@mkdir -p $(@D) && rm -f $@
	@sed $(foreach v,VERSION SONAME SHARED_FILE KEYFILE_SONAME KEYFILE_SHARED_FILE SYSTEM_LIBS,$(call replace,$v,$($v))) \
	    $(foreach v,LIBDIR INCLUDEDIR CMAKEDIR,$(call replace,$v,$(call absolute,$($v)))) \
	    $(foreach v,PREFIX LIBDIR INCLUDEDIR,$(call replace,PC_$v,$(call pc_path,$($v)))) $< >$@

# The empty line makes each file's commands a line of the recipe.
define install_file
$(Q)umask 022 && mkdir -p $(call folder,$(call field,3,$1))
$(Q)$(INSTALL) -m $(call field,1,$1) $(call field,2,$1) $(call destination,$1)

endef

define install_links
$(Q)ln -sf $(call shared_file,$1) $(call folder,LIBDIR)/$(call soname,$1)
$(Q)ln -sf $(call soname,$1) $(call folder,LIBDIR)/$(notdir $(call shared_lib,$1))

endef

install: $(if $(HAVE_APPS),,apps-left-out) $(filter all lib,$(MAKECMDGOALS))
	@$(MAKE) -s $(PARALLEL) $(foreach f,$(installed),$(call field,2,$f))
	$(foreach f,$(installed),$(call install_file,$f))
	$(foreach l,$(call with_links,pqov $(if $(HAVE_APPS),pqov-keyfile)),$(call install_links,$l))
	@$(refresh_loader)
	$(call say,installed libpqov $(VERSION))

uninstall:
	$(Q)rm -f $(foreach f,$(INSTALL_FILES) $(OPENSSL_INSTALL_FILES),$(call destination,$f)) \
	    $(foreach l,$(call with_links,pqov pqov-keyfile),$(foreach n,$(call soname,$l) $(notdir $(call shared_lib,$l)),$(call folder,LIBDIR)/$n))
	$(Q)rmdir $(call folder,CMAKEDIR) 2>/dev/null || :
	@$(refresh_loader)

# Linux finds libraries in /usr/local/lib only through a cache. Other folders are not its business.
refresh_loader = $(if $(DESTDIR)$(APPLE),:,if [ "$$(id -u)" = 0 ] && \
    ldconfig -N -X -v 2>/dev/null | cut -d: -f1 | grep -qxF $(call folder,LIBDIR); then ldconfig; fi)

DIST_NAME := libpqov-$(VERSION)

dist:
	@test -e .git || { echo 'make dist needs a git checkout.' >&2; exit 1; }
	@git diff --quiet HEAD || echo 'note: changes that are not committed are left out.' >&2
	@mkdir -p $(BUILD)
	$(Q)git archive --format=tar.gz --prefix=$(DIST_NAME)/ -o $(BUILD)/$(DIST_NAME).part HEAD
	@mv $(BUILD)/$(DIST_NAME).part $(BUILD)/$(DIST_NAME).tar.gz && echo $(BUILD)/$(DIST_NAME).tar.gz

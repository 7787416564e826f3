# make                 build/hexrender and build/hexrender-serve; installs nothing, and names what is missing
# make library         libhexrender, static and shared, and its header, in build/
# make demo            show the opening scene    } each first installs the
# make test            run the tests             } Debian packages that it lacks
# make test-sanitized  the tests, built by clang under ASan and UBSan
# make test-threads    the tests that use threads, under ThreadSanitizer
# make test-docs       run what the documents show, and try the schema and the completion
# make test-portable   the same bytes from gcc and clang, -O0 and -O3, and aarch64 under qemu
# make test-pages      test the HTML reports and the workbench in headless Chromium
# make golden-update   accept the pictures as they now are into golden/
# make test-levels     check real files: LEVELS=DIR holds the truth tables, EXAMPLES=DIR snapshots
# make fuzz            libFuzzer on each reader; READERS="snap wad" chooses, LEVELS=DIR adds seeds
# make lint            layout, static analysis, shell scripts and the direction of includes
# make bench           time it beside its peers; ROWS="rays png" chooses, LEVELS=DIR adds real scenes
# make gallery         draw docs/gallery.md and its pictures again
# make install         under PREFIX and DESTDIR; `make uninstall` takes it away again
# make dist            a tarball in dist/ that runs wherever it is unpacked
# make deb             a Debian package in dist/; it needs no root

BUILD ?= build
DIST ?= dist
PREFIX ?= /usr/local
# -O3 draws a large .vox a fifth sooner than -O2; link-time optimisation adds only about 3%.
CFLAGS ?= -O3 -g
PKG_CONFIG ?= pkg-config
# The one that sees the system's Python packages.
PYTHON ?= /usr/bin/python3
# `static` nearly halves the time to start (0.5 ms against 0.9) and needs nothing installed to run.
# `shared` uses the system's libraries, as sanitizers and valgrind require.
LINK ?= $(if $(findstring -fsanitize,$(CFLAGS) $(LDFLAGS)),shared,static)

PACKAGES = CC='$(CC)' CPPFLAGS='$(CPPFLAGS)' PKG_CONFIG='$(PKG_CONFIG)' PYTHON='$(PYTHON)' \
	scripts/packages.sh
# Quiet, because what is missing is reported once, by the needs-% rule.
pkg_config = $(shell $(PKG_CONFIG) $(1) $$(scripts/packages.sh modules $(2)) 2>/dev/null)
# A second make sees the compiler and libraries that the first has just installed. It has a spare
# job, since some tests mostly wait.
SUBMAKE_FLAGS = --no-print-directory --output-sync=target \
	$(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell expr $$(getconf _NPROCESSORS_ONLN) + 1))

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wundef -Wvla -Wcast-qual -Wwrite-strings $(WERROR)
system_includes = $(patsubst -I%,-isystem %,$(call pkg_config,--cflags,$(1)))
SOURCE_FLAGS := -std=c17 -D_XOPEN_SOURCE=700 -I. -pthread -fno-math-errno $(WARNINGS) \
	$(call system_includes,build) $(CPPFLAGS)
AVX2_FLAGS := -DHX_LANES_AVX2 -mavx2 -mbmi -mbmi2
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

LIBS_shared = $(call pkg_config,--libs,build) -pthread -lm
LIBS_static = -static-pie $(call pkg_config,--static --libs,build) -pthread -lm
TEST_LIBS = $(LIBS_shared) $(call pkg_config,--libs,test)

files = $(sort $(shell find $(1) -type f -name '$(2)' 2>/dev/null))
objects = $(patsubst %.c,$(BUILD)/%.o,$(call files,$(1),*.c))

# Files named *_lanes.c are written over vector types and compiled once more for each newer CPU.
MACHINE := $(shell $(CC) -dumpmachine 2>/dev/null)
AVX2_SOURCES := $(if $(filter x86_64%,$(MACHINE)),$(call files,render formats,*_lanes.c))

PROGRAM := $(BUILD)/hexrender
SERVICE := $(BUILD)/hexrender-serve
SERVICE_OBJECTS := $(call objects,cmd/service)
PROGRAM_OBJECTS := $(filter-out $(SERVICE_OBJECTS),$(call objects,cmd))
TEST_ARCHIVES := $(BUILD)/libsupport.a $(BUILD)/libcmd.a $(BUILD)/libhexrender.a
TESTS := $(patsubst %.c,$(BUILD)/%,$(call files,tests,test_*.c))
LEVELS_CHECK := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/levels/check_*.c))
BENCH := $(BUILD)/tests/bench/bench

.PHONY: all fuzz library demo test test-library test-docs test-threads test-sanitized test-portable test-pages golden-update test-levels lint bench gallery install uninstall dist deb clean
.DELETE_ON_ERROR:
all: $(PROGRAM) $(SERVICE)

# ---- Building ----

NEEDS := needs-build needs-serve needs-test needs-lint needs-sanitize needs-portable needs-pages needs-bench needs-levels needs-deb
.PHONY: $(NEEDS)
$(NEEDS): needs-%:
	@$(PACKAGES) check $*

# One set of objects serves the program and both libraries. No symbol is replaced at run time, so
# their code is that of a position-independent program.
$(BUILD)/render/%.o $(BUILD)/formats/%.o $(BUILD)/library/%.o: SOURCE_FLAGS += -fPIC -fno-semantic-interposition

$(BUILD)/%.o: %.c | needs-build
	@mkdir -p $(@D)
	$(CC) $(SOURCE_FLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/%.avx2.o: %.c | needs-build
	@mkdir -p $(@D)
	$(CC) $(SOURCE_FLAGS) $(CFLAGS) $(AVX2_FLAGS) -MMD -MP -c $< -o $@

# A page's files are compiled in: results.css becomes the terminated array hx_results_css.
embedded = $(foreach kind,html css js svg,$(patsubst %,$(BUILD)/%.embedded.o,$(call files,$(1),*.$(kind))))
$(BUILD)/%.embedded.o: % | needs-build
	@mkdir -p $(@D)
	{ echo 'const unsigned char hx_$(subst .,_,$(<F))[] = {'; \
		od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g'; echo '0};'; } | $(CC) $(CFLAGS) -x c -c - -o $@

$(BUILD)/libhexrender.a: $(call objects,render formats library) $(AVX2_SOURCES:%.c=$(BUILD)/%.avx2.o) \
	$(call embedded,formats)
$(BUILD)/libsupport.a: $(call objects,tests/support)
$(BUILD)/libcmd.a: $(filter-out $(BUILD)/cmd/main.o,$(PROGRAM_OBJECTS))
$(TEST_ARCHIVES):
	$(RM) $@
	$(AR) rcs $@ $^

$(PROGRAM): $(PROGRAM_OBJECTS) $(BUILD)/libhexrender.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS_$(LINK)) -o $@

# libmicrohttpd is always the system's own, and so is the C library that it needs.
SERVICE_LIBS_shared = $(LIBS_shared)
SERVICE_LIBS_static = -Wl,-Bstatic \
	$(filter-out -lm -lpthread,$(call pkg_config,--static --libs,build)) -Wl,-Bdynamic -pthread -lm
$(SERVICE_OBJECTS): | needs-serve
$(BUILD)/cmd/service/%.o tidy/cmd/service/%: SOURCE_FLAGS += $(call system_includes,serve)
$(SERVICE): $(SERVICE_OBJECTS) $(call embedded,cmd/service) $(BUILD)/libcmd.a $(BUILD)/libhexrender.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(call pkg_config,--libs,serve) $(SERVICE_LIBS_$(LINK)) -o $@

# Until version 1, any minor version may change the binary interface.
VERSION := $(shell sed -n 's/^.define HX_VERSION "\(.*\)"/\1/p' render/hexrender.h)
SONAME := libhexrender.so.$(if $(filter 0.%,$(VERSION)),$(basename $(VERSION)),$(basename $(basename $(VERSION))))
SHARED_LIBRARY := $(BUILD)/libhexrender.so.$(VERSION)
HEADER := $(BUILD)/include/hexrender.h

library: $(BUILD)/libhexrender.a $(SHARED_LIBRARY) $(HEADER)

$(HEADER): scripts/make-header.sh $(wildcard library/*.h formats/*.h render/*.h)
	@mkdir -p $(@D)
	$< library/hexrender.h >$@

$(SHARED_LIBRARY): $(BUILD)/libhexrender.a $(HEADER) scripts/list-exports.sh
	CC='$(CC)' scripts/list-exports.sh $(HEADER) $< >$(BUILD)/exports.map
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME),--version-script,$(BUILD)/exports.map \
		-Wl,-Bsymbolic,--gc-sections,--as-needed,--whole-archive $< -Wl,--no-whole-archive \
		$(LIBS_shared) -o $@

# The manual page, the completions and the schema are made from the program's own tables.
DESCRIBE := $(BUILD)/packaging/describe
DESCRIPTIONS := $(patsubst packaging/%.in,$(BUILD)/share/%,$(wildcard packaging/*.in))
$(DESCRIBE): $(call objects,packaging) $(BUILD)/libcmd.a $(BUILD)/libhexrender.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS_shared) -o $@

$(DESCRIPTIONS): $(BUILD)/share/%: packaging/%.in $(DESCRIBE)
	@mkdir -p $(@D)
	sed 's/@VERSION@/$(VERSION)/' $< | $(DESCRIBE) $* >$@

demo:
	@$(PACKAGES) install build
	@$(MAKE) -q $(PROGRAM) -o needs-build --no-print-directory || echo "Building $(PROGRAM)..." >&2
	@$(MAKE) $(SUBMAKE_FLAGS) --silent $(PROGRAM)
	@$(PROGRAM) scenes/crypt.snap

gallery: $(PROGRAM)
	scripts/make-gallery.sh '$(abspath $(PROGRAM))'

clean:
	$(RM) -r $(BUILD)

-include $(call files,$(BUILD),*.d)

# ---- Testing ----

$(call objects,tests): | needs-test
# A test's own code runs for less time than it takes to optimise.
$(TESTS:%=%.o): override CFLAGS := $(patsubst -O3,-O1,$(CFLAGS))
$(TESTS) $(LEVELS_CHECK): %: %.o $(TEST_ARCHIVES)
	$(CC) $(CFLAGS) $(LDFLAGS) $(filter %.o,$^) $(TEST_ARCHIVES) $(TEST_LIBS) -o $@

# These hold a whole program, and stand between it and the system.
$(BUILD)/tests/trust/test_failures: $(BUILD)/cmd/main.o
$(BUILD)/tests/trust/test_service_failures: $(SERVICE_OBJECTS) $(call embedded,cmd/service)
$(BUILD)/tests/trust/test_service_failures: TEST_LIBS += $(call pkg_config,--libs,serve)
$(BUILD)/tests/trust/test_failures $(BUILD)/tests/trust/test_service_failures: TEST_LIBS += \
	$(patsubst %,-Xlinker --wrap=%,main write open close rename mkdir pthread_create)

TEST_RUNS := $(TESTS:%=%.run)
.PHONY: run-tests run-goldens $(TEST_RUNS)
$(TEST_RUNS): %.run: % $(PROGRAM)
	@HEXRENDER='$(abspath $(PROGRAM))' $< 2>&1
$(filter $(BUILD)/tests/serve/%,$(TEST_RUNS)): $(SERVICE)

run-goldens: $(PROGRAM)
	@$(PROGRAM) golden check --html $(BUILD)/golden.html || \
		{ echo "See $(BUILD)/golden.html; if the change is meant, run make golden-update."; exit 1; }

run-tests: $(TEST_RUNS) run-goldens
	@echo "All $(words $(TEST_RUNS)) test programs and the goldens passed."

test:
	@$(PACKAGES) install build serve test
	@$(MAKE) $(SUBMAKE_FLAGS) --silent --keep-going run-tests test-library test-docs

test-docs: needs-test all $(DESCRIPTIONS)
	@HEXRENDER='$(abspath $(PROGRAM))' $(PYTHON) -B -m unittest discover --quiet -s tests/docs

test-library: needs-test all library $(DESCRIPTIONS)
	@$(RM) -r $(BUILD)/installed
	@$(MAKE) --no-print-directory --silent install DESTDIR=$(BUILD)/installed PREFIX= LIBDIR=/lib
	@CC='$(CC)' CXX='$(CXX)' tests/library/check.sh $(BUILD)/installed

# GNU ld takes half a second to link each sanitized program.
CLANG := CC=clang LDFLAGS=-fuse-ld=lld
test-sanitized: needs-sanitize
	@$(MAKE) $(SUBMAKE_FLAGS) --silent --keep-going run-tests BUILD=$(BUILD)/sanitized \
		$(CLANG) CFLAGS='-O1 -gline-tables-only $(SANITIZERS)'

# Most of its time is compiling, so it builds the fewest programs that start every kind of thread.
THREADED_TESTS = stream/test_live batch/test_ordered batch/test_batches play/test_viewer render/test_base \
	serve/test_clients paging/test_frames
test-threads: needs-sanitize
	@$(MAKE) $(SUBMAKE_FLAGS) --silent --keep-going BUILD=$(BUILD)/threads $(CLANG) \
		CFLAGS='-O0 -gline-tables-only -fsanitize=thread' $(THREADED_TESTS:%=$(BUILD)/threads/tests/%.run)

test-portable: needs-build needs-portable
	@MAKE='$(MAKE) $(filter -j%,$(SUBMAKE_FLAGS))' tests/portable.sh $(BUILD)/portable

test-pages: $(PROGRAM) $(SERVICE) needs-pages
	HEXRENDER='$(abspath $(PROGRAM))' tests/pages/run.sh

golden-update: $(PROGRAM)
	$(PROGRAM) golden update

test-levels: $(LEVELS_CHECK) $(PROGRAM) needs-levels
	for check in $(LEVELS_CHECK); do \
		HEXRENDER='$(abspath $(PROGRAM))' $$check '$(LEVELS)' $(if $(EXAMPLES),'$(EXAMPLES)') || exit; \
	done

# Checksums are all zero in this build, or no changed .snapb would get past them.
FUZZER := $(BUILD)/tests/fuzz/readers
$(BUILD)/tests/fuzz/%.o tidy/tests/fuzz/%: SOURCE_FLAGS += $(call system_includes,serve)
$(FUZZER): $(call objects,tests/fuzz) $(call embedded,cmd/service) \
	$(filter-out $(addprefix %/,main.o front.o exchange.o peer.o response.o),$(SERVICE_OBJECTS)) \
	$(BUILD)/libcmd.a $(BUILD)/libhexrender.a
	$(CC) $(CFLAGS) $(LDFLAGS) -fsanitize=fuzzer $^ $(LIBS_shared) -o $@

fuzz: needs-sanitize
	@$(MAKE) $(SUBMAKE_FLAGS) --silent $(BUILD)/fuzz/tests/fuzz/readers $(BUILD)/fuzz/hexrender \
		BUILD=$(BUILD)/fuzz CC=clang CPPFLAGS=-DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION \
		CFLAGS='-O2 -gline-tables-only $(SANITIZERS) -fsanitize=fuzzer-no-link'
	tests/fuzz/run.sh $(BUILD)/fuzz '$(or $(SECONDS),600)' '$(LEVELS)' $(READERS)

# ---- Lint ----

PRODUCT_FILES = $(call files,cmd formats library render,*.[ch])
TIDY_RUNS := $(addprefix tidy/,$(call files,cmd examples formats library packaging render tests,*.c))
AVX2_TIDY_RUNS := $(addprefix tidy-avx2/,$(AVX2_SOURCES))
LINT_RUNS := lint-format lint-includes lint-shell lint-python $(TIDY_RUNS) $(AVX2_TIDY_RUNS)
# The analyser's usual budget for each function, 225000, is several times as slow.
ANALYSER_NODES ?= 50000
TIDY = clang-tidy --quiet $< -- $(SOURCE_FLAGS) -fno-caret-diagnostics \
	-Xclang -analyzer-config -Xclang max-nodes=$(ANALYSER_NODES)
.PHONY: $(LINT_RUNS)

lint: needs-build needs-serve needs-test needs-lint needs-bench
	@$(MAKE) $(SUBMAKE_FLAGS) --silent --keep-going $(LINT_RUNS)

lint-format:
	clang-format --dry-run --Werror $(PRODUCT_FILES) $(call files,examples packaging tests,*.[ch]) $(call files,tests,*.cpp)
lint-includes:
	scripts/check-includes.sh $(PRODUCT_FILES)
lint-shell:
	shellcheck .ci/run packaging/hexrender.bash.in $(call files,packaging scripts tests,*.sh)
lint-python:
	sed -n '/^```python/,/^```$$/{/```/!p}' docs/snapb.md | flake8 --stdin-display-name snapb.py -
	flake8 examples
	mypy --strict --no-error-summary --cache-dir=$(BUILD)/mypy examples
$(filter tidy/examples/%,$(TIDY_RUNS)): SOURCE_FLAGS += -isystem $(dir $(HEADER))
$(filter tidy/examples/%,$(TIDY_RUNS)): $(HEADER)
$(TIDY_RUNS): tidy/%: %
	$(TIDY)
$(AVX2_TIDY_RUNS): tidy-avx2/%: %
	$(TIDY) $(AVX2_FLAGS)

# ---- Benchmarks ----

$(BUILD)/tests/bench/%.o tidy/tests/bench/%: SOURCE_FLAGS += $(call system_includes,bench)
$(call objects,tests/bench): | needs-bench
$(BENCH): $(call objects,tests/bench) $(TEST_ARCHIVES)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(TEST_LIBS) $(call pkg_config,--libs,bench) -lembree3 -o $@

bench:
	@$(MAKE) $(SUBMAKE_FLAGS) --silent $(BENCH) $(PROGRAM) $(SERVICE)
	@HEXRENDER='$(abspath $(PROGRAM))' $(BENCH) $(if $(LEVELS),--levels '$(LEVELS)') $(ROWS)

# ---- Installing ----

RELEASE = hexrender-$(VERSION)-$(MACHINE)
BIN_DIR = $(DESTDIR)$(PREFIX)/bin
SERVICE_DIR = $(DESTDIR)$(PREFIX)/libexec/hexrender
LIBDIR ?= $(PREFIX)/lib
LIB_DIR = $(DESTDIR)$(LIBDIR)
INCLUDE_DIR = $(DESTDIR)$(PREFIX)/include
SHARE_DIR = $(DESTDIR)$(PREFIX)/share
DATA_DIR = $(SHARE_DIR)/hexrender
DOC_DIR = $(SHARE_DIR)/doc/hexrender
ZSH_FUNCTIONS ?= site-functions
# Each description, and its place under share/.
PLACES = hexrender.1:man/man1/hexrender.1 scene.schema.json:hexrender/scene.schema.json \
	hexrender.bash:bash-completion/completions/hexrender hexrender.zsh:zsh/$(ZSH_FUNCTIONS)/_hexrender \
	hexrender.fish:fish/vendor_completions.d/hexrender.fish
DATA_FILES = $(call files,scenes,*)
DOC_FILES = README.md CHANGELOG.md LICENSE $(call files,docs,*) $(wildcard examples/*.c examples/*.py)

# The pkg-config file finds its prefix from its own place, so that a tarball works anywhere.
install: $(PROGRAM) $(SERVICE) library $(DESCRIPTIONS)
	install -D -m 755 $(PROGRAM) '$(BIN_DIR)/hexrender'
	install -D -m 755 $(SERVICE) '$(SERVICE_DIR)/hexrender-serve'
	install -D -m 644 -t '$(INCLUDE_DIR)' $(HEADER)
	install -D -m 644 -t '$(LIB_DIR)' $(BUILD)/libhexrender.a $(SHARED_LIBRARY)
	ln -sf $(notdir $(SHARED_LIBRARY)) '$(LIB_DIR)/$(SONAME)'
	ln -sf $(SONAME) '$(LIB_DIR)/libhexrender.so'
	sed -e "s|@UP@|$$(realpath -ms --relative-to='$(LIBDIR)/pkgconfig' '$(PREFIX)/')|" \
		-e 's|@VERSION@|$(VERSION)|' -e 's|@MODULES@|$(shell $(PACKAGES) modules build)|' \
		library/hexrender.pc.in | install -D -m 644 /dev/stdin '$(LIB_DIR)/pkgconfig/hexrender.pc'
	for pair in $(PLACES); do \
		install -D -m 644 $(BUILD)/share/$${pair%:*} '$(SHARE_DIR)'/$${pair#*:} || exit; done
	for file in $(DATA_FILES); do install -D -m 644 $$file '$(DATA_DIR)'/$$file || exit; done
	for file in $(DOC_FILES); do install -D -m 644 $$file '$(DOC_DIR)'/$$file || exit; done
	chmod 755 '$(DOC_DIR)'/examples/*.py

# Removes only what `install` put there: a user's own files, and the folders that hold them, stay.
uninstall:
	$(RM) '$(BIN_DIR)/hexrender' $(DATA_FILES:%='$(DATA_DIR)'/%) $(DOC_FILES:%='$(DOC_DIR)'/%)
	$(RM) '$(SERVICE_DIR)/hexrender-serve'
	for pair in $(PLACES); do $(RM) '$(SHARE_DIR)'/$${pair#*:} || exit; done
	$(RM) '$(INCLUDE_DIR)/hexrender.h' $(addprefix '$(LIB_DIR)'/,pkgconfig/hexrender.pc \
		libhexrender.a libhexrender.so $(SONAME) $(notdir $(SHARED_LIBRARY)))
	for folder in '$(SERVICE_DIR)' '$(DATA_DIR)' '$(DOC_DIR)'; do \
		test ! -d "$$folder" || find "$$folder" -type d -empty -delete || exit; done

# Installs for release into the folder $(1), under the prefix $(2), with the libraries in $(3) and
# the settings $(4). The program holds copies of its libraries, so their licences go with it.
define stage
$(RM) -r $(1)
+$(MAKE) $(SUBMAKE_FLAGS) --silent install DESTDIR=$(1) PREFIX=$(2) LIBDIR=$(3) $(4)
strip --strip-debug $(1)$(3)/libhexrender.a
strip --strip-unneeded $(1)$(3)/$(notdir $(SHARED_LIBRARY))
strip $(1)$(2)/bin/hexrender $(1)$(2)/libexec/hexrender/hexrender-serve
for package in $$($(PACKAGES) libraries build); do \
	install -D -m 644 /usr/share/doc/$$package/copyright \
		$(1)$(2)/share/doc/hexrender/licenses/$$package || exit; done
mkdir -p '$(DIST)'
endef

dist: $(PROGRAM) $(SERVICE) library $(DESCRIPTIONS)
	$(call stage,$(BUILD)/$(RELEASE),,/lib)
	tar -czf '$(DIST)/$(RELEASE).tar.gz' --owner=0 --group=0 --sort=name -C $(BUILD) $(RELEASE)

deb: needs-deb $(PROGRAM) $(SERVICE) library $(DESCRIPTIONS)
	$(call stage,$(BUILD)/deb,/usr,/usr/lib/$$($(CC) -print-multiarch),ZSH_FUNCTIONS=vendor-completions)
	packaging/make-deb.sh $(BUILD)/deb $(VERSION) '$(DIST)'

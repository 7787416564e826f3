BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

PACKAGES := libpng zlib yaml-0.1 jansson
TEST_PACKAGES := cmocka vterm

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wundef -Wvla -Wcast-qual -Wwrite-strings
ALL_CFLAGS = -std=c17 -D_XOPEN_SOURCE=700 -I. -pthread -fno-math-errno $(WARNINGS) \
	$(shell $(PKG_CONFIG) --cflags $(PACKAGES)) $(CPPFLAGS) $(CFLAGS)
LIBS = $(shell $(PKG_CONFIG) --libs $(PACKAGES)) -pthread -lm

sources = $(sort $(shell find $(1) -name '*.c'))
objects = $(patsubst %.c,$(BUILD)/%.o,$(1))

LIBRARY_SOURCES := $(call sources,render formats)
LIBRARY_OBJECTS := $(call objects,$(LIBRARY_SOURCES))
# Files named *_lanes.c are written over vector types and compiled once more for each newer CPU.
ifneq ($(filter x86_64%,$(shell $(CC) -dumpmachine)),)
LIBRARY_OBJECTS += $(patsubst %.c,$(BUILD)/%.avx2.o,$(filter %_lanes.c,$(LIBRARY_SOURCES)))
endif
PROGRAM_OBJECTS := $(call objects,$(call sources,cmd))
SUPPORT_OBJECTS := $(call objects,$(call sources,tests/support))
TESTS := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/*/test_*.c)))

.PHONY: all test clean
.SECONDARY:
all: $(BUILD)/hexrender

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/%.avx2.o: %.c
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -DHX_LANES_AVX2 -mavx2 -mbmi -mbmi2 -MMD -MP -c $< -o $@

$(BUILD)/libhexrender.a: $(LIBRARY_OBJECTS)
	$(RM) $@
	$(AR) rcs $@ $^

$(BUILD)/libsupport.a: $(SUPPORT_OBJECTS)
	$(RM) $@
	$(AR) rcs $@ $^

$(BUILD)/hexrender: $(PROGRAM_OBJECTS) $(BUILD)/libhexrender.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

$(TESTS): %: %.o $(BUILD)/libsupport.a $(BUILD)/libhexrender.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) $(shell $(PKG_CONFIG) --libs $(TEST_PACKAGES)) -o $@

test: $(BUILD)/hexrender $(TESTS)
	@for test in $(TESTS); do HEXRENDER=$(abspath $(BUILD)/hexrender) $$test || exit; done

clean:
	$(RM) -r $(BUILD)

-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)

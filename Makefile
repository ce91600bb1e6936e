# For GNU make 3.81, which macOS has, and later.
VERSION = 0.2.0
PREFIX ?= /usr/local
prefix = $(PREFIX)
bindir = $(prefix)/bin
datadir = $(prefix)/share
mandir = $(datadir)/man
CFLAGS ?= -O3
BUILD ?= build
PROGRAM ?= cmx
CLANG ?= clang-22

# Contracting a*b+c would round differently from one processor to the next, and keeping
# floating-point traps in order would keep loops from being vectorised.
ALL_CFLAGS = -std=c23 -ffp-contract=off -fno-trapping-math -pthread $(CFLAGS)
ALL_CPPFLAGS = -Isrc -D_XOPEN_SOURCE=700 -D_FILE_OFFSET_BITS=64 -DCMX_VERSION='"$(VERSION)"' $(CPPFLAGS)
LINK = $(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ -lm $(LDLIBS)

SOURCES = $(wildcard src/*/*.c)
OBJECTS = $(SOURCES:%.c=$(BUILD)/%.o)
LIBRARY = $(filter-out %/main.o,$(OBJECTS))
UNIT_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/unit/*.c))
LAWS_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/laws/*.c))
COMPLETIONS = $(addprefix $(BUILD)/completions.,bash zsh fish)

all: $(PROGRAM)

# Loading shared libraries takes a fifth of a small run. Setting LDFLAGS, even to nothing, links
# in the usual way.
$(PROGRAM): $(OBJECTS)
	$(if $(filter undefined,$(origin LDFLAGS)),$(LINK) -static-pie 2>/dev/null ||) $(LINK)

$(BUILD)/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/unit: $(UNIT_OBJECTS) $(LIBRARY)
	$(LINK)

$(BUILD)/laws: $(LAWS_OBJECTS)
	$(LINK)

$(BUILD)/fuzz-%: $(BUILD)/tests/fuzz/%.o $(LIBRARY)
	$(LINK) -fsanitize=fuzzer

$(BUILD)/completions.%: $(PROGRAM)
	$(EMULATOR) $(abspath $<) --completions $* >$@

# Each is MODE:SOURCE:DESTINATION. Some shells leave the ~ of prefix=~/.local as it is.
INSTALLED = $(subst :~/,:$(HOME)/,"755:$(PROGRAM):$(bindir)/cmx" \
	$(foreach page,$(notdir $(wildcard man/*.[1-9])), \
		"644:man/$(page):$(mandir)/$(subst .,man,$(suffix $(page)))/$(page)") \
	"644:$(BUILD)/completions.bash:$(datadir)/bash-completion/completions/cmx" \
	"644:$(BUILD)/completions.zsh:$(datadir)/zsh/site-functions/_cmx" \
	"644:$(BUILD)/completions.fish:$(datadir)/fish/vendor_completions.d/cmx.fish")
EACH_INSTALLED = printf '%s\n' $(INSTALLED) | while IFS=: read -r mode from to; do \
	to="$(DESTDIR)$$to";

install: $(PROGRAM) $(COMPLETIONS)
	@$(EACH_INSTALLED) mkdir -p "$${to%/*}" && install -m $$mode $$from "$$to" && echo "$$to" || exit; done

uninstall:
	@$(EACH_INSTALLED) rm -f "$$to" || exit; done

example:
	@$(MAKE) -sq $(PROGRAM) || { echo 'Building $(PROGRAM)...' >&2 && $(MAKE) -s $(PROGRAM); }
	@$(abspath $(PROGRAM)) tests/data/fraud.txt

export CMX = $(abspath $(PROGRAM))

test: $(PROGRAM) $(BUILD)/unit $(BUILD)/laws
	UNIT=$(abspath $(BUILD)/unit) LAWS=$(abspath $(BUILD)/laws) tests/run $(ARGS)

check: test

laws: $(PROGRAM) $(BUILD)/laws
	$(BUILD)/laws $(ARGS)

bench oracle engines: $(PROGRAM)
	tests/$@/run $(ARGS)

service: $(PROGRAM)
	TOOLS=$(abspath $(BUILD)/tools) tests/service/run $(ARGS)

fuzz:
	$(MAKE) CC=$(CLANG) BUILD=$(BUILD)/fuzz $(BUILD)/fuzz/fuzz-lines $(BUILD)/fuzz/fuzz-counts \
		$(BUILD)/fuzz/fuzz-converters \
		CFLAGS='-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'
	tests/fuzz/run $(BUILD)/fuzz $(ARGS)

dist:
	git archive --prefix=cmx-$(VERSION)/ -o cmx-$(VERSION).tar.gz HEAD

distcheck: dist
	tests/distcheck cmx-$(VERSION).tar.gz $(ARGS)

clean:
	rm -rf $(BUILD) $(PROGRAM) cmx-$(VERSION).tar.gz

.PHONY: all install uninstall example test check laws bench oracle engines service fuzz dist distcheck clean
.DELETE_ON_ERROR:
.SECONDARY:
-include $(wildcard $(BUILD)/src/*/*.d $(BUILD)/tests/*/*.d)

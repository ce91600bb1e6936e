VERSION = 0.1.0
PREFIX ?= /usr/local
CFLAGS ?= -O3
BUILD ?= build
PROGRAM ?= cmx

# Contracting a*b+c would round differently from one processor to the next, and keeping
# floating-point traps in order would keep loops from being vectorised.
ALL_CFLAGS = -std=c11 -ffp-contract=off -fno-trapping-math -pthread $(CFLAGS)
ALL_CPPFLAGS = -Isrc -D_XOPEN_SOURCE=700 -D_FILE_OFFSET_BITS=64 -DCMX_VERSION='"$(VERSION)"' $(CPPFLAGS)
LINK = $(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ -lm $(LDLIBS)

SOURCES = $(wildcard src/*/*.c)
OBJECTS = $(SOURCES:%.c=$(BUILD)/%.o)
LIBRARY = $(filter-out %/main.o,$(OBJECTS))
UNIT_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/unit/*.c))
LAWS_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/laws/*.c))
COMPLETIONS = $(addprefix $(BUILD)/completions.,bash zsh fish)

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

# Each is MODE:SOURCE:DESTINATION.
INSTALLED = 755:$(PROGRAM):bin/cmx \
	644:man/cmx.1:share/man/man1/cmx.1 \
	644:man/cmx-counts.5:share/man/man5/cmx-counts.5 \
	644:man/cmx-metrics.7:share/man/man7/cmx-metrics.7 \
	644:$(BUILD)/completions.bash:share/bash-completion/completions/cmx \
	644:$(BUILD)/completions.zsh:share/zsh/site-functions/_cmx \
	644:$(BUILD)/completions.fish:share/fish/vendor_completions.d/cmx.fish
EACH_INSTALLED = printf '%s\n' $(INSTALLED) | while IFS=: read -r mode from to; do \
	to="$(DESTDIR)$(PREFIX)/$$to";

install: $(PROGRAM) $(COMPLETIONS)
	@$(EACH_INSTALLED) mkdir -p "$${to%/*}" && install -m $$mode $$from "$$to" && echo "$$to" || exit; done

uninstall:
	@$(EACH_INSTALLED) rm -f "$$to" || exit; done

example: $(PROGRAM)
	@$(abspath $<) tests/data/fraud.txt

export CMX = $(abspath $(PROGRAM))

test: $(PROGRAM) $(BUILD)/unit $(BUILD)/laws
	UNIT=$(abspath $(BUILD)/unit) LAWS=$(abspath $(BUILD)/laws) tests/run $(ARGS)

laws: $(PROGRAM) $(BUILD)/laws
	$(BUILD)/laws $(ARGS)

bench oracle engines: $(PROGRAM)
	tests/$@/run $(ARGS)

service: $(PROGRAM)
	TOOLS=$(abspath $(BUILD)/tools) tests/service/run $(ARGS)

fuzz:
	$(MAKE) CC=clang BUILD=$(BUILD)/fuzz $(BUILD)/fuzz/fuzz-lines $(BUILD)/fuzz/fuzz-counts \
		$(BUILD)/fuzz/fuzz-converters \
		CFLAGS='-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'
	tests/fuzz/run $(BUILD)/fuzz $(ARGS)

dist:
	git archive --prefix=cmx-$(VERSION)/ -o cmx-$(VERSION).tar.gz HEAD

distcheck: dist
	tests/distcheck cmx-$(VERSION).tar.gz $(ARGS)

clean:
	rm -rf $(BUILD) $(PROGRAM) cmx-$(VERSION).tar.gz

.PHONY: install uninstall example test laws bench oracle engines service fuzz dist distcheck clean
.DELETE_ON_ERROR:
.SECONDARY:
-include $(wildcard $(BUILD)/src/*/*.d $(BUILD)/tests/*/*.d)

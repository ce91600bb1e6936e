VERSION = 0.1.0
PREFIX ?= /usr/local
CFLAGS ?= -O2
BUILD ?= build
PROGRAM ?= cmx

# Contracting a*b+c would round differently from one processor to the next.
ALL_CFLAGS = -std=c11 -ffp-contract=off -pthread $(CFLAGS)
ALL_CPPFLAGS = -Isrc -D_XOPEN_SOURCE=700 -D_FILE_OFFSET_BITS=64 -DCMX_VERSION='"$(VERSION)"' $(CPPFLAGS)
LDLIBS += -lm

SOURCES = $(wildcard src/*/*.c)
OBJECTS = $(SOURCES:%.c=$(BUILD)/%.o)

$(PROGRAM): $(OBJECTS)
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

$(BUILD)/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

clean:
	rm -rf $(BUILD) $(PROGRAM)

.PHONY: clean
-include $(OBJECTS:.o=.d)

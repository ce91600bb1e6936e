/* Loads the input as saved counts. Whatever loads must report, save and load again. The checksum is
 * not checked, since the fuzzer could never meet it. */
#include "count/saved.h"
#include "entry.h"
#include "report.h"

static bool load(Loader *loader, Text rest) {
    loader_init(loader);
    while (rest.size)
        if (loader_add(loader, text_cut(&rest, '\n')))
            return false;
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Loader loader, again;
    if (load(&loader, (Text){(const char *)data, size})) {
        Buffer saved = {};
        tally_settle(&loader.tally);
        report_in_some_way(&loader.tally, size);
        saved_write(&saved, &loader.tally, nullptr, nullptr);
        if (load(&again, buffer_text(&saved)) && (again.ledger.lines || again.ledger.checksum))
            abort();
        loader_free(&again);
        buffer_free(&saved);
    }
    loader_free(&loader);
    return 0;
}

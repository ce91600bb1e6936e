#include "cli/synonyms.h"

#include "metric/query.h"

/* Theirs are spelt without the marks between words. */
static const struct {
    const char *ours, *theirs;
} SYNONYMS[] = {
    {"records", "n count total"},
    {"accuracy", "acc top1 acc1 top1acc top1accuracy exactmatch em subsetaccuracy"},
    {"error_rate", "err error zerooneloss misclassification misclassificationrate"},
    {"baseline", "nir noinformationrate"},
    {"balanced_accuracy", "bacc balacc balancedacc balaccuracy uar"},
    {"mcc", "matthews matthewscorrcoef matthewscorrelation phi"},
    {"kappa", "kap cohenkappa cohenskappa"},
    {"kappa_linear", "lwk linearkappa"},
    {"kappa_quadratic", "qwk quadratickappa quadraticweightedkappa"},
    {"mae", "meanabsoluteerror"},
    {"hamming_loss", "hamming hammingdistance"},
    {"tp", "truepositives"},
    {"fp", "falsepositives"},
    {"fn", "falsenegatives"},
    {"tn", "truenegatives"},
    {"precision", "p prec ppv positivepredictivevalue pospredvalue"},
    {"recall", "r rec sens sensitivity tpr truepositiverate hitrate"},
    {"specificity", "spec tnr truenegativerate selectivity"},
    {"npv", "negativepredictivevalue negpredvalue"},
    {"fpr", "falsepositiverate fallout far"},
    {"fnr", "falsenegativerate missrate frr"},
    {"fdr", "falsediscoveryrate"},
    {"f1", "f fscore fmeasure fmeas f1measure fb1 dice"},
    {"fbeta", "f2 f05"},
    {"jaccard", "iou jaccardindex csi"},
    {"macro_jaccard", "miou meaniou"},
    {"youden", "j jindex youdenj youdensj informedness"},
    {"lr_plus", "plr positivelikelihoodratio"},
    {"lr_minus", "nlr negativelikelihoodratio"},
    {"roc_auc", "auc auroc aucroc roc areaunderroc cstatistic"},
    {"average_precision", "ap prauc aucpr aupr auprc prc areaunderpr"},
    {"macro_average_precision", "map meanaverageprecision"},
    {"log_loss", "loss neglogloss mlogloss mnlogloss crossentropy nll"},
    {"brier", "brierloss negbrier"},
    {"ece", "calibrationerror expectedcalibrationerror"},
    {"top_k_accuracy", "topk topkacc top5 acc5 top5acc top5accuracy"},
    {"mcnemar_p", "mcnemar"},
};

/* The parts of a name, in our order. */
typedef enum { NAME_SUBJECT, NAME_AVERAGE, NAME_METRIC, NAME_BOUND, NAME_PARTS } NamePart;

static NamePart part_of(Text word) {
    return text_among(word, "rival delta")                          ? NAME_SUBJECT
           : text_among(word, "macro micro weighted worst samples") ? NAME_AVERAGE
           : text_among(word, "low high")                           ? NAME_BOUND
                                                                    : NAME_METRIC;
}

static bool is_spelt(const char *ours, Text letters) {
    for (; *ours; ours++)
        if (*ours != '_' && !text_take(&letters, (const char[]){*ours, '\0'}))
            return false;
    return !letters.size;
}

static const char *metric_spelt(Text letters) {
    for (const Metric *metric = METRICS; metric < METRICS + METRIC_COUNT; metric++)
        if (is_spelt(metric->name, letters))
            return metric->name;
    for (size_t i = 0; i < COUNT_OF(SYNONYMS); i++)
        if (text_among(letters, SYNONYMS[i].theirs))
            return SYNONYMS[i].ours;
    return nullptr;
}

/* `words` are in lower case, with blanks between. With `is_plain`, all are the metric's own. */
static bool translate(Buffer *ours, Text words, bool is_plain) {
    Text parts[NAME_PARTS] = {};
    Buffer letters = {};
    while (words.size) {
        const Text word = text_cut(&words, ' ');
        if (!is_plain && part_of(word) != NAME_METRIC)
            parts[part_of(word)] = word;
        else if (!text_among(word, "score avg eval val test train overall binary multiclass ovr"))
            buffer_add(&letters, word);
    }
    const char *const metric = letters.size ? metric_spelt(buffer_text(&letters)) : nullptr;
    buffer_free(&letters);
    if (!metric)
        return false;
    parts[NAME_METRIC] = text_of(metric);
    ours->size = 0;
    for (NamePart part = NAME_SUBJECT; part < NAME_PARTS; part++)
        if (parts[part].size)
            buffer_printf(ours, "%s%.*s", ours->size ? "_" : "", (int)parts[part].size,
                          parts[part].bytes);
    return query_parse(&(Query){}, buffer_text(ours));
}

bool synonyms_translate(Buffer *ours, Text name) {
    char words[64] = "";
    for (size_t i = 0; i < MIN(name.size, sizeof words - 1); i++)
        words[i] = strchr("_-./@", name.bytes[i]) ? ' ' : to_lower(name.bytes[i]);
    return translate(ours, text_of(words), true) || translate(ours, text_of(words), false);
}

# Precision and recall of BIO spans by conlleval's rules, without the counts for each type.
{
    truth = substr($2, 3)
    pred = substr($3, 3)
    truth_goes_on = truth != "" && truth == last_truth && $2 ~ /^I/
    pred_goes_on = pred != "" && pred == last_pred && $3 ~ /^I/
    if (agree && !(truth_goes_on && pred_goes_on)) {
        hits += !truth_goes_on && !pred_goes_on
        agree = 0
    }
    truths += truth_starts = truth != "" && !truth_goes_on
    preds += pred_starts = pred != "" && !pred_goes_on
    if (truth_starts && pred_starts && truth == pred)
        agree = 1
    last_truth = truth
    last_pred = pred
}
END { printf "%.12f %.12f\n", (hits + agree) / preds, (hits + agree) / truths }

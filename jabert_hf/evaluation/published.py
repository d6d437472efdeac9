"""The JABERT paper's Genizah figures, and the names under which ours stand beside them."""

#: Table 4: top-k accuracy in percent, of the authors' model on the words that are one token to it.
PAPER = {
    1: 16.36,
    2: 21.40,
    3: 24.47,
    5: 28.55,
    10: 34.01,
    25: 42.01,
    50: 48.38,
    100: 54.89,
    150: 58.48,
    250: 63.31,
}
PAPER_WORDS = 16_129
HEADLINE = (1, 10, 250)
OWN_WORDS = "own single tokens"
FREQUENCY, TRIGRAM = "word frequency", "trigram counts"

"""Sources for the methods, worded once. A `Section` lists those for the methods that ran."""

ARGAMON_2008 = (
    "Argamon, S. (2008). Interpreting Burrows's Delta: geometric and probabilistic foundations. "
    "Literary and Linguistic Computing 23(2), 131–147."
)
BINONGO_1999 = (
    "Binongo, J. N. G. and Smith, M. W. A. (1999). The application of principal component "
    "analysis to stylometry. Literary and Linguistic Computing 14(4), 445–466."
)
BREITZMAN_2023 = (
    "Breitzman, A. (2023). An accessible Python based author identification process. Proceedings "
    "of the 22nd Python in Science Conference."
)
BURROWS_2002 = (
    "Burrows, J. (2002). ‘Delta’: a measure of stylistic difference and a guide to likely "
    "authorship. Literary and Linguistic Computing 17(3), 267–287."
)
EDER_2016 = (
    "Eder, M., Rybicki, J. and Kestemont, M. (2016). Stylometry with R: a package for "
    "computational text analysis. The R Journal 8(1), 107–121."
)
EDER_2016_ROLLING = (
    "Eder, M. (2016). Rolling stylometry. Digital Scholarship in the Humanities 31(3), 457–469."
)
HOERL_1970 = (
    "Hoerl, A. E. and Kennard, R. W. (1970). Ridge regression: biased estimation for "
    "nonorthogonal problems. Technometrics 12(1), 55–67."
)
KESTEMONT_2016 = (
    "Kestemont, M., Stover, J., Koppel, M., Karsdorp, F. and Daelemans, W. (2016). Authenticating "
    "the writings of Julius Caesar. Expert Systems with Applications 63, 86–96."
)
KOPPEL_2006 = (
    "Koppel, M., Schler, J., Argamon, S. and Messeri, E. (2006). Authorship attribution with "
    "thousands of candidate authors. Proceedings of the 29th ACM SIGIR Conference, 659–660."
)
KOPPEL_2014 = (
    "Koppel, M. and Winter, Y. (2014). Determining if two documents are written by the same "
    "author. Journal of the Association for Information Science and Technology 65(1), 178–187."
)
MOSTELLER_1963 = (
    "Mosteller, F. and Wallace, D. L. (1963). Inference in an authorship problem. Journal of the "
    "American Statistical Association 58(302), 275–309."
)
SMITH_2011 = (
    "Smith, P. W. H. and Aldridge, W. (2011). Improving authorship attribution: optimizing "
    "Burrows' Delta method. Journal of Quantitative Linguistics 18(1), 63–88."
)
SOKAL_1958 = (
    "Sokal, R. R. and Michener, C. D. (1958). A statistical method for evaluating systematic "
    "relationships. University of Kansas Science Bulletin 38, 1409–1438."
)
TORGERSON_1952 = (
    "Torgerson, W. S. (1952). Multidimensional scaling: I. Theory and method. Psychometrika "
    "17(4), 401–419."
)
WARD_1963 = (
    "Ward, J. H. (1963). Hierarchical grouping to optimize an objective function. Journal of the "
    "American Statistical Association 58(301), 236–244."
)

FOR_MEASURE = {
    "burrows": BURROWS_2002,
    "eder": EDER_2016,
    "argamon": ARGAMON_2008,
    "cosine": SMITH_2011,
    "minmax": KESTEMONT_2016,
}
"""By the names in `methods.distances.MEASURES`."""


def cited(reference: str) -> str:
    """A reference as running text cites it, such as "Smith and Aldridge 2011"."""
    authors, year = reference.split(" (", 1)
    # Surnames and initials alternate, and only initials end in a full stop.
    surnames = [name for name in authors.replace(" and ", ", ").split(", ") if name[-1] != "."]
    who = " and ".join(surnames) if len(surnames) <= 2 else f"{surnames[0]} et al."
    return f"{who} {year[:4]}"

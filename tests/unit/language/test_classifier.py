import numpy as np
import pytest

from hintsite.language.classifier import Sample, fit

NO_VECTOR = np.zeros(0, dtype=np.float32)


def leave_nans_in_freed_memory():
    """NumPy hands these blocks to the next empty arrays."""
    for block in [np.full(1, np.nan, dtype=np.float32) for _ in range(32)]:
        block.resize(0, refcheck=False)


def test_a_fit_on_features_alone_does_not_depend_on_what_memory_held():
    yes, no = Sample(NO_VECTOR, {"grief"}), Sample(NO_VECTOR, {"sushi"})
    leave_nans_in_freed_memory()
    classifier = fit([yes], [no])
    assert classifier.probability(no) < 0.5 < classifier.probability(yes)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_fit_that_comes_to_no_number_is_an_error_and_not_a_model():
    with pytest.raises(ArithmeticError, match="not finite"):
        fit(
            [Sample(np.array([np.nan], dtype=np.float32), {"grief"})], [Sample(np.ones(1, dtype=np.float32), {"sushi"})]
        )

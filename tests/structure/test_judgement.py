from hypothesis import given
from hypothesis import strategies as st
from kootable.structure.judgement import Judgement


@given(st.lists(st.tuples(st.integers(-9, 9), st.booleans()), max_size=8), st.integers(-4, 4))
def test_skipping_tests_never_changes_the_answer(features, bias):
    weights = {str(n): (weight, lambda _, has=has: has) for n, (weight, has) in enumerate(features)}
    holds, why = Judgement(weights, bias=bias, otherwise="bias")(None)
    assert holds == (bias + sum(weight for weight, has in features if has) > 0)
    if why != "bias":
        winning = [weight for weight, has in features if has and (weight > 0) == holds]
        assert features[int(why)] == (max(winning, key=abs), True)


def test_a_test_that_cannot_matter_is_not_run():
    def fails(_):
        raise AssertionError

    judge = Judgement({"strong": (5, bool), "more": (1, fails), "weak": (-2, fails)})
    assert judge(1) == (True, "strong")

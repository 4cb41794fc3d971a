from intellidance.explain.learned import heaviest
from intellidance.explain.run import Run
from tests.support.films import studied


def test_one_word_under_two_tags_is_two_features():
    _, trace = studied("two tags")
    run = Run(trace, {})
    ducks = {
        side: next(
            each for each in own if each.feature.label == ("duck",) and each.feature.size == 1
        )
        for side, own in heaviest(run).sides.items()
    }
    assert {each.name for each in ducks.values()} == {"V → duck", "N → duck"}
    for example in trace.staged:
        found = [side for side, each in ducks.items() if each.places_in(run.exhibit(example))]
        assert found == [run.label(example)]

import pytest

from training import train
from training.command import run
from training.recipe import Recipe


@pytest.mark.parametrize("value", ["-0.1", "2", "nan"])
def test_a_flag_out_of_range_ends_the_command_with_one_line(value):
    with pytest.raises(SystemExit, match=r"^error: --first-rate must be from 0 to 1$"):
        run(lambda: train.main([f"--first-rate={value}"]))


def test_the_rate_falls_in_a_line_and_the_entropy_by_ratio():
    recipe = Recipe(first_rate=0.4, last_rate=0.1, first_entropy=0.4, last_entropy=0.1)
    assert [recipe.rate(progress) for progress in (0, 0.5, 1)] == pytest.approx([0.4, 0.25, 0.1])
    assert [recipe.entropy(progress) for progress in (0, 0.5, 1)] == pytest.approx([0.4, 0.2, 0.1])

import pytest

from training import train
from training.command import run
from training.settings import by_ratio


@pytest.mark.parametrize("value", ["-0.1", "2", "nan"])
def test_a_flag_out_of_range_ends_the_command_with_one_line(value):
    with pytest.raises(SystemExit, match=r"^error: --rate must be from 0 to 1$"):
        run(lambda: train.main([f"--rate={value}"]))


def test_a_missing_start_ends_the_command_with_one_line(tmp_path):
    with pytest.raises(SystemExit, match=r"^error: .*none\.npz: No such file"):
        run(lambda: train.main(["--start", str(tmp_path / "none.npz")]))


def test_the_entropy_bonus_falls_by_ratio():
    assert [by_ratio(0.4, 0.1, progress) for progress in (0, 0.5, 1)] == pytest.approx([0.4, 0.2, 0.1])

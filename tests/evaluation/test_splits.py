import numpy as np

from afp_engine.splits import groups, splits

LABELS = np.repeat([0, 1, 2, 3], [50, 10, 2, 1])


def test_folds_are_stratified_and_hold_each_row_out_once():
    folds = list(splits(LABELS, 1 / 5))
    assert [np.bincount(LABELS[held])[:2].tolist() for _, held in folds] == [[10, 2]] * 5
    # The last row is its label's only one.
    assert sorted(np.concatenate([held for _, held in folds])) == list(range(62))
    assert all(sorted([*kept, *held]) == list(range(63)) for kept, held in folds)


def test_no_more_is_held_out_than_is_asked_for():
    assert [len(held) for _, held in splits(LABELS, 1 / 5, most=8, enough=20)] == [8, 8, 8]
    assert set(LABELS[next(splits(LABELS, 0.5, min_size=11)).held]) == {0}
    assert len(next(splits(LABELS[:0], 0.5)).held) == 0


def test_with_keys_a_new_row_moves_at_most_one_other():
    keys = np.random.default_rng(0).random(len(LABELS))
    before = next(splits(LABELS, 0.3, keys=keys)).held
    after = next(splits(np.r_[LABELS, 0], 0.3, keys=np.r_[keys, 0])).held
    assert len(set(before) - set(after)) == 1


def test_groups_share_out_their_members():
    dealt = groups(np.arange(10, 22), 5)
    assert sorted(np.concatenate(dealt)) == list(range(10, 22))
    assert {len(group) for group in dealt} == {2, 3}

import pytest

from dicetray.campaign.commands.characters import AddCharacter, Rename
from dicetray.campaign.commands.checks import SetUpCheck
from dicetray.campaign.commands.setting_up import SetSecret
from dicetray.campaign.log.search import Search
from dicetray.mechanics import Contest
from tests.campaign.evening import do, roll, who


@pytest.mark.parametrize("stored", [False, True])
def test_rolls_are_found_by_words_in_any_case_and_by_who_was_in_them(start, campaign, stored):
    campaign = do(start() if stored else campaign, AddCharacter("Zoë"), AddCharacter("100%"))
    for names in (("Zoë", "Ogre"), ("100%", "ZOË"), ("100%", "Ogre")):
        roll(do(campaign, SetUpCheck(Contest(1, 1, names=names))))
    roll(do(campaign, SetSecret(True)))
    zoe = who(campaign, "Zoë")
    do(campaign, Rename(zoe, "Zed"))

    def found(text="", person=None, before=99):
        return [entry.id for entry in campaign.store.search(Search(text, person), before)]

    assert (found(), found(before=3)) == ([4, 3, 2, 1], [2, 1])
    assert (found("ZOË"), found("ogre  zoë"), found("%"), found("_")) == ([2, 1], [1], [3, 2], [])
    assert (found(person=zoe), found("ogre", zoe)) == ([2, 1], [1])

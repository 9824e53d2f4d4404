"""What the roll in the tray leads on to, as buttons on the felt."""

from msgspec import Struct

from dicetray.campaign.area_damage import AREA_DAMAGE, offers_area_damage
from dicetray.campaign.campaign import Campaign, Command
from dicetray.campaign.commands.following import (
    Follow,
    Reroll,
    RollMorale,
    can_reroll,
    dice_kept,
    morale_roll,
    rolls_offered,
)
from dicetray.campaign.commands.ledger import ShareTreasure
from dicetray.campaign.log.entry import Entry
from dicetray.campaign.request import TREASURE
from dicetray.mechanics.words import count


class FollowUp(Struct, frozen=True):
    """One thing that can be done next. If it is `urgent`, it is the next thing to do."""

    words: str
    small: str
    command: Command
    urgent: bool = True


def follow_ups(campaign: Campaign, entry: Entry | None) -> list[FollowUp]:
    """What follows a roll that the viewer may see, and any morale that a fallen foe has shaken."""
    state, found = campaign.state, []
    shaken, morale = campaign.tray.shaken, morale_roll(state)
    band = state.scene.band(shaken) if shaken else None
    if band and band.is_shaken() and morale and not state.hand_over:
        found.append(FollowUp(morale.name, state.label(band.who), RollMorale(band.who)))
    if not entry or entry.struck:
        return found
    for name in rolls_offered(campaign, entry):
        leads = [lead for lead in entry.typed_facts.leads if lead.roll == name]
        if offers_area_damage(leads, name):  # most saves are not against damage
            found.append(FollowUp(AREA_DAMAGE, "half if saved", Follow(name), urgent=False))
        elif all(state.is_in_play(lead.roller) for lead in leads):
            found.append(FollowUp(name, f"×{len(leads)}" * (len(leads) > 1), Follow(name)))
    if can_reroll(campaign, entry):
        keep, is_chosen = dice_kept(entry, campaign.tray), campaign.tray.keep is not None
        small = f"keeping {count(len(keep), 'die', 'dice')}" if keep else "tap dice to keep"
        found.append(FollowUp(entry.typed_facts.reroll, small, Reroll(), urgent=is_chosen))
    asked = entry.typed_facts.request
    is_treasure = asked and asked.is_treasure and not state.hand_over
    if is_treasure and entry.outcome and not state.standing.is_claimed(entry.id, TREASURE):
        silver = int(entry.outcome)
        found.append(FollowUp("Share", f"{silver:,} sp", ShareTreasure(silver, entry.id)))
    return found

"""What must hold whatever is done at the table, worked out without the product's own views."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import count

from PySide6.QtWidgets import QWidget

from dicetray.campaign.commands.exploring import StartFight
from dicetray.campaign.commands.fighting import Join
from dicetray.campaign.plan import plan_for
from dicetray.campaign.view import room_view
from dicetray.mechanics import RuleError
from tests.campaign.storage.folders import held, play_of

_LATEST = 12  # rolls whose words are looked for on the players' screens


def words_on(*widgets):
    """All that a screen reader could find in these."""
    parts = [part for one in widgets for part in (one, *one.findChildren(QWidget))]
    return "\n".join(f"{one.accessibleName()}\n{one.accessibleDescription()}" for one in parts)


class Witness:
    """Sees every command, backup and restore. `seen` counts what it has had a chance to judge."""

    def __init__(self, seat):
        self.seat, self.campaign, self.store = seat, seat.campaign, seat.campaign.store
        self.applied, self.seen, self.backups = Counter(), Counter(), {}
        self._numbers = {}  # of the rolls, by their times: the players' views have only those
        self.rolled = Counter()  # by game and roll
        self._before_secret = None  # the players' screen, until the next open command
        start, seconds = datetime(2030, 1, 1, tzinfo=UTC), count()
        self.campaign.clock = lambda: start + timedelta(seconds=next(seconds))
        self._apply, self.campaign.apply = self.campaign.apply, self._applying
        self._restore, self.campaign.restore = self.campaign.restore, self._restoring
        self._switch_to, self.campaign.switch_to = self.campaign.switch_to, self._switching
        self._back_up, self.store.back_up = self.store.back_up, self._backing_up

    def check(self):
        self._check_the_ledger()
        self._check_secrecy()
        trays = [one.tray for one in (self.seat.face, self._tv) if one]
        assert self.seat.controller.in_air == any(tray.act for tray in trays), "dice are stuck"
        assert not self.store.trouble

    @property
    def _tv(self):
        second = self.seat.window.second
        return second.screen if second.is_open else None

    def _applying(self, command):
        handed, rolls, tv = self.campaign.state.hand_over, self.seat.rolls, self._on_the_tv()
        change = self._apply(command)
        self.applied[type(command)] += 1
        new = [self.campaign.entry(number) for number in self.store.ids[rolls:]]
        self._numbers |= {entry.time: entry.id for entry in new}
        for asked in (entry.typed_facts.request for entry in new):
            game = self.campaign.state.game(asked.game)
            self.rolled[game.name if game else "", asked.roll] += 1
            if handed:
                self.seen["handed-over rolls"] += 1
                assert handed.roll in (None, asked.after), "a hand-over gave a second action"
        secret = not handed and any(entry.hidden for entry in new)
        # These also act in the open: one ends the last fight, and the other brings someone back.
        secret &= not isinstance(command, StartFight | Join)
        self._before_secret = tv if secret else None
        return change

    def _backing_up(self, path):
        self._back_up(path)
        self.backups[path] = held(self.store)

    def _restoring(self, path):
        change = self._restore(path)
        assert play_of(held(self.store)) == play_of(self.backups[path]), "unlike its backup"
        self._numbers = {entry.time: entry.id for entry in self.backups[path][1]}
        self._before_secret = None
        self.seen["restores"] += 1
        return change

    def _switching(self, folder):
        change = self._switch_to(folder)
        self._numbers = {entry.time: entry.id for entry in self.store.entries()}
        self._before_secret = None
        return change

    def _check_the_ledger(self):
        state, cash, xp, brought = self.campaign.state, Counter(), Counter(), 0
        for line in state.ledger.lines:
            brought += line.rooms * line.rate + line.treasure
            for who in line.people:
                cash[who] += line.each
                xp[who] += max(-line.each, 0)
        for who in (one.id for one in state.characters):
            assert (state.ledger.cash(who), state.ledger.xp(who)) == (cash[who], xp[who]), "sums"
        assert min(0, state.ledger.remainder, *cash.values()) == 0, "someone is in debt"
        assert cash.total() + xp.total() + state.ledger.remainder == brought, "silver is lost"

    def _on_the_tv(self):
        if not (tv := self._tv):
            return None
        words = words_on(tv.tray, tv.recent, tv.turns)
        return tv.presenter.view, tv.tray.showing, tv.tray.act, tv.recent.rolls, words

    def _check_secrecy(self):
        state, tv = self.campaign.state, self._tv
        if self._before_secret and tv:
            assert self._on_the_tv() == self._before_secret, "a secret roll left a trace"
            self.seen["screens after a secret roll"] += 1
        room = room_view(self.campaign)
        self._check_rolls(state.public_request, room.screen.roll, *room.recent)
        veiled = {one.name for one in state.characters if self._is_veiled(one.id)}
        veiled -= {one.name for one in state.characters if not self._is_veiled(one.id)}
        assert not veiled & {one.name for one in (room.screen.turns or [])[1:]}, "a veiled turn"
        if tv and not self.seat.controller.in_air:
            self._check_screen(tv, state.public_request, *tv.recent.rolls)
        if state.hand_over:
            assert not (self.seat.gm.isVisible() or self.seat.window.sheet), "the GM's screen"
            self._check_screen(self.seat.face, state.request)

    def _check_screen(self, screen, request, *listed):
        shown = [screen.presenter.view.roll, *listed]
        self._check_rolls(request, *shown)
        # An open roll may have the same words as a secret one.
        entries = [self._entry(roll) for roll in shown if roll.entry]
        words = words_on(screen)
        open_words = "\n".join(one.line() for one in entries if not self._secret_sides(one))
        for entry in map(self.campaign.entry, self.store.ids[-_LATEST:]):
            # A group's reason is a list of names, which are no secret. So is area damage's.
            only_names = entry.kind == "several" or entry.what.startswith("Area damage")
            if self._secret_sides(entry) and not only_names and len(entry.reason) > 8:
                told = entry.reason in words and entry.reason not in open_words
                assert not told, f"{entry.line()!r} is in {words!r}"

    def _check_rolls(self, request, *rolls):
        for roll in rolls:
            entry = self._entry(roll) if roll.entry else None
            pieces = [piece for row in roll.proof.rows for piece in row.pieces]
            if entry and (secret := self._secret_sides(entry)):
                faces = [one.value for one in pieces if entry.hidden or one.side in secret]
                assert set(faces) <= {None}, "a secret die"
                assert isinstance(roll.odds, str) and roll.chance is None, "secret odds"
                assert (roll.entry.answers, roll.entry.setup) == ("[]", "{}"), "a secret record"
                if entry.hidden:
                    assert self.campaign.state.hand_over, "a secret roll is shown"
                    assert roll.proof.verdict == "Hidden", "a secret verdict"
                self.seen["veiled or secret rolls"] += 1
        # Until the dice land, a screen may still show the set-up of before the throw.
        if not (rolls[0].entry or self.seat.controller.in_air) and self._has_veiled_foe(request):
            assert isinstance(rolls[0].odds, str), "a veiled foe's odds"
            self.seen["veiled set-ups"] += 1

    def _entry(self, roll):
        return self.campaign.entry(self._numbers[roll.entry.time])

    def _secret_sides(self, entry):
        veiled = {side for side, who in entry.sides.items() if self._is_veiled(who)}
        return veiled | {"all"} if entry.hidden else veiled

    def _is_veiled(self, who):
        state, one = self.campaign.state, self.campaign.state.characters[who]
        return not one.is_player and (one.veiled or (one.veiled is None and state.veil))

    def _has_veiled_foe(self, request):
        try:
            sides = plan_for(self.campaign.state, request).sides
        except RuleError:
            return False
        return any(map(self._is_veiled, sides.values()))

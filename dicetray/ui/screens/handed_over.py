"""The screen that is handed over: the name, the stakes, the dice, the odds and one way to roll."""

from functools import partial

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QResizeEvent, QTouchEvent, QTransform
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView, QWidget

from dicetray.physics.throw import Flick
from dicetray.ui.controller import Controller
from dicetray.ui.screens.choice_bar import ChoiceBar
from dicetray.ui.screens.tray_presenter import TrayPresenter
from dicetray.ui.style.lettering import CENTRE, font
from dicetray.ui.style.theme import em, em_for, palette, target, theme_of
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.button import Button, HoldButton
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import column, row

_PALM = 70  # a wider touch, in pixels, is no fingertip
_LONGEST_PRESS = 1.5  # seconds; anything longer is a hand at rest


@guarded
class HandedOverScreen(QWidget):
    def __init__(self, play: Controller) -> None:
        super().__init__()
        self._play = play
        self.setAutoFillBackground(True)
        self.director = TrayPresenter(play, for_gm=False)
        self.tray, self.odds = self.director.tray, self.director.odds
        self.name, self.stakes = Label("", 2.1, "display"), Label("", 1.3, tone="muted")
        self.take_back = HoldButton("Take back", partial(play.act, play.table.take_back), key="Esc")
        self.take_back.dress(small="GM: hold")
        self.turn = Button("Turn", partial(play.act, play.table.turn), key="T")
        self.roll = Button("Roll", self._roll, key="Space", look="huge-primary", ems=22)
        self.back_out = Button("Back out", self._back_out, key="Backspace", look="huge", ems=10)
        self.choice = ChoiceBar(play)
        self.over = Label("", 1.5, tone="muted", align=CENTRE)
        self._words, self._corner = column(self.name, self.stakes), row(self.turn, self.take_back)
        self._offer = row(self.back_out, self.roll)
        for part in (
            self._words,
            self._corner,
            self.tray,
            self.odds,
            self._offer,
            self.choice,
            self.over,
        ):
            part.setParent(self)
        # A tap on the felt does not roll: it is where fingers fall as a screen is passed.
        self.tray.flicked.connect(self._roll)
        play.taking_off.connect(self._offer.hide)
        play.taking_off.connect(self.choice.hide)

    def refresh(self) -> None:
        hand_over = self._play.state.hand_over
        if not hand_over:
            return
        self.name.setText(hand_over.name or "Your roll")
        self.stakes.setText(hand_over.stakes)
        self.stakes.setVisible(bool(hand_over.stakes))
        choosing = self.choice.refresh()
        self._offer.setVisible(self._may_roll())
        self.over.setText(
            f"{'Backed out' if hand_over.backed_out else 'Done'}. Pass the screen back to the GM."
        )
        self.over.setVisible(not (choosing or self._may_roll()))
        self.director.hint = "Press Roll, or flick the dice" if self._may_roll() else "Not rolled"
        self.director.refresh()

    def _may_roll(self) -> bool:
        hand_over = self._play.state.hand_over
        return hand_over is not None and not hand_over.roll and not hand_over.backed_out

    def _roll(self, flick: Flick | None = None) -> None:
        if self._may_roll():
            self._play.roll(flick)

    def _back_out(self) -> None:
        self._play.act(self._play.table.back_out)

    def resizeEvent(self, event: QResizeEvent) -> None:
        unit, width = em(self), self.width()
        gap, head, foot = unit // 2, round(4.9 * unit), round(1.9 * target(self))
        corner = self._corner.sizeHint().width()
        self._corner.setGeometry(width - corner - gap, gap, corner, target(self))
        self._words.setGeometry(gap, gap // 2, width - corner - 2 * gap, head - gap)
        for part in (self._offer, self.choice, self.over):
            part.setGeometry(gap, self.height() - foot - gap, width - 2 * gap, foot)
        wide, tall = width - 2 * gap, self.height() - head - foot - 2 * gap
        if width >= self.height():
            side = round(0.32 * wide)
            self.tray.setGeometry(gap, head, wide - side - gap, tall)
            self.odds.setGeometry(gap + wide - side, head, side, tall)
        else:
            below = max(14 * unit, round(0.36 * tall))
            self.tray.setGeometry(gap, head, wide, tall - below - gap)
            self.odds.setGeometry(gap, head + tall - below, wide, below)


@guarded
class RotatedView(QGraphicsView):
    """Turns the player's screen to face any side of the table. Qt turns the input with it."""

    def __init__(self, play: Controller) -> None:
        super().__init__()
        self._play = play
        self._pressed_at = 0.0
        self.face = HandedOverScreen(play)
        self.setScene(QGraphicsScene(self))
        self.scene().addWidget(self.face)
        self.setFrameShape(QGraphicsView.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)

    def refresh(self) -> None:
        self._turn()
        self.face.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._turn()

    def viewportEvent(self, event: QEvent) -> bool:
        """A palm or a second tap is swallowed here. A finger comes again as a mouse press."""
        if isinstance(event, QTouchEvent):
            widest = max((point.ellipseDiameters().width() for point in event.points()), default=0)
            palm = event.pointCount() > 2 or widest > _PALM
            event.setAccepted(palm)
            return palm
        if event.type() == QEvent.Type.MouseButtonDblClick:
            return True
        if event.type() == QEvent.Type.MouseButtonPress:
            self._pressed_at = self._play.clock()
        elif event.type() == QEvent.Type.MouseButtonRelease and self._rested():
            for button in self.face.findChildren(Button):
                button.let_go()
        return super().viewportEvent(event)

    def _rested(self) -> bool:
        return self._play.clock() - self._pressed_at > _LONGEST_PRESS

    def _turn(self) -> None:
        facing = self._play.state.facing
        size = self.size().transposed() if facing % 2 else self.size()
        self.face.setPalette(palette(theme_of(self)))
        self.face.setFont(font(em_for(size.width(), size.height())))
        self.face.resize(size)
        self.setSceneRect(QRectF(0, 0, size.width(), size.height()))
        self.setTransform(QTransform().rotate(90 * facing))

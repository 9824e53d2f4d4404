"""What a screen reader is told, beyond what Qt works out for itself."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAccessibleInterface
from PySide6.QtWidgets import QAccessibleWidget, QWidget

from dicetray.ui.system.guard import guarded

Role = QAccessible.Role
_ROLE, _VALUE = "accessibleRole", "accessibleValue"


def announce(source: QObject, words: str) -> None:
    """Say the words through a screen reader, if one is listening."""
    if QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source, words))


def set_role(widget: QWidget, role: QAccessible.Role) -> None:
    """Tell screen readers what a new widget is. A dialog hides the panes beside it from them."""
    widget.setProperty(_ROLE, role.value)


def set_value(widget: QWidget, value: str) -> None:
    """Tell screen readers the value of a widget that has been given a role."""
    widget.setProperty(_VALUE, value)


@guarded
class _Described(QAccessibleWidget):
    """A widget with a role of our choosing, as a screen reader finds it.

    It must never handle one of Qt's own interfaces: PySide does not learn when they are deleted,
    and crashes on the next one at the same address.
    """

    def state(self) -> QAccessible.State:
        state = super().state()
        state.modal = self.role() == Role.Dialog
        return state

    def text(self, kind: QAccessible.Text) -> str:
        if kind == QAccessible.Text.Value:
            return self.object().property(_VALUE) or ""
        return super().text(kind)

    def childCount(self) -> int:
        return 0 if self._under_a_dialog() else super().childCount()

    def _under_a_dialog(self) -> bool:
        parent = self.object().parent()
        return self.role() == Role.Pane and any(
            isinstance(one, QWidget)
            and one.property(_ROLE) == Role.Dialog.value
            and one.isVisible()
            for one in (parent.children() if parent else ())
        )


def _describe(class_name: str, thing: QObject) -> QAccessibleInterface | None:
    if isinstance(thing, QWidget) and (role := thing.property(_ROLE)):
        return _Described(thing, Role(role))
    return None


QAccessible.installFactory(_describe)

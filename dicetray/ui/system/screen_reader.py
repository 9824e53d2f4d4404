"""What a screen reader is told, beyond what Qt works out for itself."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAccessibleInterface
from PySide6.QtWidgets import QAccessibleWidget, QWidget

from dicetray.ui.system.guard import guarded

Role = QAccessible.Role
_ROLE, _VALUE = "accessibleRole", "accessibleValue"


def announce(source: QObject, words: str) -> None:
    """Say it through a screen reader, if one is listening."""
    if QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source, words))


def set_role(widget: QWidget, role: QAccessible.Role) -> None:
    """Call it as the widget is made. A dialog is modal, and hides the siblings under it."""
    widget.setProperty(_ROLE, role.value)


def set_value(widget: QWidget, value: str) -> None:
    """For a widget that has been given a role."""
    widget.setProperty(_VALUE, value)


@guarded
class _Described(QAccessibleWidget):
    """A widget with a role of our choosing, as a screen reader finds it."""

    def state(self) -> QAccessible.State:
        state = super().state()
        state.modal = self.role() == Role.Dialog
        return state

    def text(self, kind: QAccessible.Text) -> str:
        if kind == QAccessible.Text.Value:
            return self.object().property(_VALUE) or ""
        return super().text(kind)

    def childCount(self) -> int:
        return len(self._reachable())

    def child(self, index: int) -> QAccessibleInterface | None:  # type: ignore[override]
        parts = self._reachable()
        return (
            QAccessible.queryAccessibleInterface(parts[index]) if 0 <= index < len(parts) else None
        )

    def indexOfChild(self, child: QAccessibleInterface) -> int:
        parts = self._reachable()
        return parts.index(child.object()) if child and child.object() in parts else -1

    def _reachable(self) -> list[QObject]:
        parts: list[QObject] = []
        for one in self.object().children():  # from the bottom of the stack
            if isinstance(one, QWidget) and not one.isHidden():
                parts = [one] if one.property(_ROLE) == Role.Dialog.value else [*parts, one]
        return parts


def _describe(class_name: str, thing: QObject) -> QAccessibleInterface | None:
    if isinstance(thing, QWidget) and (role := thing.property(_ROLE)):
        return _Described(thing, Role(role))
    return None


QAccessible.installFactory(_describe)

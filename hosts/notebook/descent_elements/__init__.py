"""Interactive figures of regression and gradient descent, in a notebook."""

from typing import Any

from ._arrays import Points
from ._figure import Figure

__all__ = ["Figure", "Points", "show"]


def show(x: Any, y: Any, **options: Any) -> Figure:
    """A figure of the points, their loss surface and gradient descent on it.

    End a cell with the figure, or pass it to `display`, to see it.

    Args:
        x: A list, array or Series; or a DataFrame, dict or 2-D array with a column per feature.
        y: One number for each row of x.
        **options: `w`, `b` or `parameters`, where descent starts; `path`, your own descent as one
            row of parameters per step, to race against the engine's; and the elements' attributes
            with underscores, such as `loss="mae"`, `rate=0.05` or `surface_view="3d"`.

    Raises:
        ValueError: A value is not allowed.
        TypeError: There is no such option.
    """
    return Figure(x, y, **options)

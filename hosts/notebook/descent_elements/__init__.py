"""Interactive figures of regression and gradient descent, in a notebook."""

from typing import Any

from ._arrays import Points
from ._figure import Figure

__all__ = ["Figure", "Points", "show"]


def show(x: Any, y: Any, **options: Any) -> Figure:
    """Shows the points, their loss surface and gradient descent on it, and returns that figure.

    `Figure` takes the same arguments and shows nothing, for a layout of several widgets.

    Args:
        x: A list, array or Series; or a DataFrame, dict or 2-D array with a column per feature.
        y: One number for each row of x.
        **options: `w`, `b` or `parameters`, where descent starts; `path`, your own descent as one
            row of parameters per step, to race against the engine's; and the elements' attributes
            with underscores, such as `loss="mae"`, `rate=0.05` or `surface_view="3d"`.

    Raises:
        ValueError: A value is not allowed, or an option would have no effect.
        TypeError: There is no such option.
    """
    figure = Figure(x, y, **options)
    figure._show()
    return figure

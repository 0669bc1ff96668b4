"""What Python does by itself, on the installed wheel. notebook.test.js runs it."""

import json
import re

import ipywidgets
import numpy as np
import pandas as pd
import pytest

import descent_elements as de

X, Y = [1, 2, 3, 4], [1.5, 3.5, 3.5, 5.5]
TWO = np.array([[1, 5], [2, 3], [3, 8], [4, 1]])


@pytest.mark.parametrize(
    "x",
    [
        X,
        tuple(X),
        range(1, 5),
        np.array(X, ">i2"),
        np.array(X, np.float32).reshape(-1, 1),
        np.array([1.0, 0, 2, 0, 3, 0, 4])[::2],
        pd.Series(X, index=[9, 7, 5, 3]),
        pd.Series(X, dtype="Int64"),
        pd.Series(X, dtype="category"),
        pd.DataFrame({"size": X}),
        {"size": X},
    ],
)
def test_one_feature_in_any_form(x):
    assert [column.tolist() for column in de.show(x, Y).points] == [X, Y]


@pytest.mark.parametrize("x", [TWO, TWO.tolist(), np.asfortranarray(TWO), pd.DataFrame(TWO)])
def test_several_features_have_a_row_for_each_point(x):
    figure = de.show(x, Y, w=[1, 2], b=3)
    assert figure.points.x.tolist() == TWO.tolist()
    assert figure.parameters == {"w1": 1, "w2": 2, "b": 3}
    assert figure.w.tolist() == [1, 2]


def test_doubles_keep_every_digit():
    x = [1e-300, 1e9 + 2**-20, -1e100, 0.1]
    assert de.show(x, Y).points.x.tolist() == x


@pytest.mark.parametrize("zone", [None, "UTC"])
def test_dates_are_days_since_1970(zone):
    dates = pd.Series(pd.date_range("2024-01-01", periods=4, freq="12h", tz=zone))
    assert de.show(dates, Y).points.x.tolist() == [19723, 19723.5, 19724, 19724.5]


def test_points_are_a_copy_that_cannot_be_changed_in_place():
    x = np.array(X, float)
    figure = de.show(x, Y)
    x[0] = 9
    assert figure.points.x[0] == 1
    with pytest.raises(ValueError, match="read-only"):
        figure.points.y[0] = 9


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"loss": "mes"}, "loss is “mes”, but must be one of: mse, "),
        ({"rate": -1}, "rate is “-1”, but must be a number above 0."),
        ({"rate": np.nan}, "rate is “nan”, but must be a number above 0."),
        ({"steps": 2.5}, "steps is “2.5”, but must be a whole number from 0 to 1000000."),
        ({"momentum": 1}, "momentum is “1”, but must be at least 0 and below 1."),
        ({"lambda_": -1}, "is “-1”, but must be 0 or more."),
        ({"x_range": (2, 1)}, "give two numbers, the lower first"),
        ({"line_show": "+best +sqares"}, 'line_show="sqares" is not allowed: choose from line, '),
        ({"loss": "log"}, 'loss="log" cannot be used with model="line".'),
        ({"loss": "mae", "optimizer": "newton"}, '"newton" cannot be used with loss="mae"'),
        ({"model": "w*x^2+b", "scaling": "center"}, 'cannot be used with model="w*x^2+b"'),
        ({"model": "quadratic"}, "choose from line, "),
        ({"model": "w*x + c"}, "In “w*x + c”, “c” at position 7 is unknown. Use x, w, b, "),
        ({"model": "logistic"}, "Point 1 has y = 1.5, but a logistic model needs y from 0 to 1."),
        ({"editable": "no"}, "editable is “no”, but must be one of: True, False."),
        ({"rate": 1, "optimizer": "coordinate"}, 'rate has no effect with optimizer="coordinate".'),
        ({"schedule": "t", "optimizer": "newton"}, 'has no effect with optimizer="newton".'),
        ({"test": 30}, 'test="30" is not allowed: give a share, such as "30%" or 0.3.'),
        ({"schedule": "1/(1+t"}, "In “1/(1+t”, the bracket at position 3 is never closed."),
        ({"fix": "q"}, 'fix="q" is not allowed: choose from w, b.'),
        ({"w": np.inf}, "w is “inf”, but must be a finite number."),
        ({"parameters": {"w3": 1}}, "is “w3”, but must be one of: w, b."),
        ({"x": TWO, "w": [1, 2, 3]}, "one number for each of w1, w2, but has 3."),
        ({"x": TWO, "w": 1}, "but has 1. Give a list, such as w=[0, 0]."),
        ({"model": "polynomial", "w": 1}, "one number for each of w1, w2, but has 1."),
        ({"w": 1, "parameters": {"w": 2}}, "parameters['w'] and w are both set."),
        ({"x": X[:3]}, "x has 3 values and y has 4, but they must have as many."),
        ({"x": 5}, "x is “5”, but must be a list of numbers."),
        ({"x": [[1, 2], [3]]}, "must be a list of numbers."),
        ({"y": TWO}, "must be a list of numbers."),
        ({"x": [1, None, 3, 4]}, "Point 2 has x = “None”, but it must be a finite number."),
        ({"x": [1, 2, "three", 4]}, "Point 3 has x = “three”"),
        ({"x": np.array(X) * 1j}, "Point 1 has x = “1j”"),
        ({"x": np.ma.masked_equal(X, 4)}, "Point 4 has x"),
        ({"y": pd.Series([1, pd.NA, 3, 4], dtype="Int64")}, "Point 2 has y"),
        ({"x": pd.to_datetime(["2024-01-01", None] * 2)}, "Point 2 has x = “NaT”"),
        ({"x": np.zeros(2_000_001), "y": np.zeros(2_000_001)}, "the limit is 2000000."),
        ({"x": np.zeros((4, 64))}, "The model has 65 parameters, but the limit is 64."),
        ({"path": [(0, 0, 1.25)]}, "(w, b) has 3 entries, but must have 2 here."),
        ({"path": []}, "path is empty, but must have a row (w, b) for the start, and one for"),
        ({"path": [(0, 0), (1,)]}, "but must have a row (w, b) for the start"),
        ({"path": [(np.nan, 0)]}, "path starts at [nan, 0.0], but its start must be finite."),
        ({"x": [1, np.nan, 3, 4]}, "at index 1. Drop such rows from both x and y, as with a mask"),
        ({"y": pd.Series([1, 2, None, 4], [9, 7, 5, 3])}, "at index label 5. Drop such rows"),
        ({"x": pd.DataFrame({"a": [1, None] * 2}, list("pqrs"))}, "index label 'q'. Drop"),
        ({"y": pd.Series([1, 2, None, 4])}, "as with DataFrame.dropna(), or fill them in."),
        ({"y": pd.Series([1, 2, np.inf, 4])}, "as with a mask from np.isfinite"),
        ({"x": pd.Series(list("abcd"))}, "Turn text into numbers first"),
    ],
)
def test_a_bad_value_raises_in_the_engines_words(arguments, words):
    with pytest.raises(ValueError, match=re.escape(words)):
        de.show(**{"x": X, "y": Y, **arguments})


@pytest.mark.parametrize(
    ("idle", "needed"),
    [
        ({"degree": 3}, {"model": "polynomial"}),
        ({"lambda_": 1}, {"penalty": "l2"}),
        ({"huber_delta": 2}, {"loss": "huber"}),
        ({"momentum": 0.5}, {"optimizer": "nesterov"}),
        ({"momentum": 0.5, "optimizer": "adam"}, {"player_show": "+optimizer"}),
        ({"batch_size": 2}, {"optimizer": "sgd"}),
        ({"seed": 2}, {"optimizer": "sgd"}),
        ({"others": "best"}, {"surface_view": "slice"}),
        ({"levels": 3, "surface_show": "-contours"}, {"surface_show": "+contours"}),
        ({"positive_label": "1"}, {"model": "logistic"}),
        ({"variant": "a"}, {"test": 0.25}),
        ({"line_camera": "10 10"}, {"line_view": "3d"}),
        ({"x_range": (0, 1), "line_view": "residuals"}, {"line_view": "data"}),
        ({"surface_camera": "10 10"}, {"surface_show": "+views"}),
        ({"slice": "b"}, {"surface_view": "slice"}),
        ({"y_scale": "log", "player_show": "-curve"}, {"player_show": "+curve"}),
        ({"x_scale": "log", "player_show": ["rate"]}, {"player_show": "+curve"}),
        ({"line_show": "+best +lambda"}, {"penalty": "l1"}),
        ({"surface_show": "+constraint"}, {"penalty": "l1"}),
    ],
)
def test_an_option_with_no_effect_names_what_it_needs(idle, needed):
    with pytest.raises(ValueError, match=f"^{next(iter(idle))}.* has no effect without") as raised:
        de.show(X, [0, 1, 0, 1], **idle)
    [(name, value)] = needed.items()
    assert name in str(raised.value)
    assert not isinstance(value, str) or f'"{value}"' in str(raised.value)
    de.show(X, [0, 1, 0, 1], **idle | needed)


def test_every_idle_option_is_named_and_earlier_ones_may_lie_idle():
    with pytest.raises(ValueError, match=r'^degree .* model="polynomial"\. lambda_ .*"l2"\.$'):
        de.show(X, Y, degree=3, lambda_=1)
    figure = de.show(X, Y, optimizer="sgd", batch_size=2)
    figure.optimizer = "batch"
    with pytest.raises(ValueError, match="no effect"):
        figure.batch_size = 3
    figure.batch_size = None
    assert de.show(TWO, Y, others="best").others == "best"


@pytest.mark.parametrize(
    ("given", "meant"),
    [("lr", "rate"), ("learning_rate", "rate"), ("learningRate", "rate"), ("lamda", "lambda_")],
)
def test_another_librarys_name_gets_ours(given, meant):
    with pytest.raises(TypeError, match=rf"Try {meant}\.$"):
        de.show(X, Y, **{given: 0.1})


def test_a_wrong_name_gets_the_right_one():
    with pytest.raises(TypeError, match="Try optimizer"):
        de.show(X, Y, optimiser="adam")
    with pytest.raises(TypeError, match="line_show or surface_show or player_show"):
        de.show(X, Y).show = "+best"


def test_a_refused_change_changes_nothing():
    figure = de.show(X, Y, w=1, rate=0.05)
    before = figure.get_state()
    with pytest.raises(ValueError, match="finite"):
        figure.update(points=([1, 2], [3, 4]), rate=0.1, b="two")
    assert figure.get_state() == before


def test_options_are_attributes():
    figure = de.show(X, Y, rate=np.float32(0.5))
    figure.optimizer = "adam"
    assert (figure.rate, figure.optimizer, figure.loss) == (0.5, "adam", None)
    figure.optimizer = None
    assert figure.optimizer == "batch"
    json.dumps(figure.get_state("_options"))


def test_parameters_follow_the_model():
    figure = de.show(X, Y, model="a*exp(-k*x)+c", parameters={"a": 2, "k": 0.1, "c": 0})
    figure.parameters = {"k": 3}
    assert figure.parameters == {"a": 2, "k": 3, "c": 0}
    assert not hasattr(figure, "w")
    figure.update(model="polynomial", degree=2, b=5)
    assert figure.parameters == {"w1": 0, "w2": 0, "b": 5}
    figure.model = "w*x^2+b"
    assert figure.parameters == {"w": 0, "b": 5}


@pytest.mark.parametrize(
    "path",
    [
        [(1, 2, 3), (4, 5, 6)],
        np.array([[1, 2, 3], [4, 5, 6]]),
        [(np.array([1, 2]), 3), (np.array([4, 5]), 6)],
        [{"b": 3, "w1": 1, "w2": 2}, {"b": 6, "w1": 4, "w2": 5}],
        {"b": [3, 6], "w1": [1, 4], "w2": [2, 5]},
        pd.DataFrame({"loss": [9, 8], "b": [3, 6], "w1": [1, 4], "w2": [2, 5]}),
    ],
)
def test_a_path_in_any_form_gives_the_start(path):
    figure = de.show(TWO, Y, path=path)
    assert figure.path.tolist() == [[1, 2, 3], [4, 5, 6]]
    assert figure.parameters == {"w1": 1, "w2": 2, "b": 3}


def test_a_report_from_before_an_assignment_does_not_undo_it():
    figure = de.show(X, Y)
    report = {"edition": figure.get_state()["_edition"], "parameters": {"w": 7, "b": 8}}
    figure.set_state({"_report": report})
    figure.w = 2
    figure.set_state({"_report": {**report, "parameters": {"w": 9, "b": 9}}})
    assert figure.parameters == {"w": 2, "b": 8}


def test_it_links_to_other_widgets():
    figure, slider, seen = de.show(X, Y, w=1), ipywidgets.FloatSlider(), []
    ipywidgets.link((figure, "w"), (slider, "value"))
    figure.observe(lambda change: seen.append(change.name), ["w", "b", "points"])
    slider.value = 3
    assert figure.w == 3
    figure.w = 4
    assert slider.value == 4
    figure.points = (Y, X)
    assert seen == ["w", "w", "points"]


def test_a_series_of_weights_goes_by_its_index():
    figure = de.Figure(pd.DataFrame({"size": [1, 2, 4], "age": [5, 3, 4]}), [1, 2, 3])
    figure.w = pd.Series({"age": 9, "size": 2})
    assert list(figure.w) == [2, 9]
    with pytest.raises(ValueError, match="must be indexed by"):
        figure.w = pd.Series({"age": 9, "rooms": 2})


def test_columns_keep_their_names_in_edits_and_errors():
    figure = de.Figure(pd.DataFrame({"size": [1, 2, 4], "age": [5, 3, 4]}), [1, 2, 3])
    figure.points = (figure.points.x[:2], figure.points.y[:2])
    assert figure.get_state()["_points"]["labels"] == ["size", "age", ""]
    with pytest.raises(ValueError, match="Point 2 has age"):
        de.Figure(pd.DataFrame({"size": [1, 2], "age": [5, np.nan]}), [1, 2])


def test_a_rate_that_is_assigned_after_a_path_is_that_path_s():
    figure = de.show(X, Y, rate=0.001, path=[(0, 0), (1, 1)])
    figure.rate = 0.002
    figure.editable = False
    assert figure.get_state()["_path"]["options"]["player.rate"] == 0.002


def test_a_start_beside_a_path_must_be_the_path_s_own():
    assert de.show(X, Y, path=[(3, 1), (2, 1)], w=3).parameters == {"w": 3, "b": 1}
    with pytest.raises(ValueError, match=r"w is 3\.0, but path starts at 0\.0"):
        de.show(X, Y, path=[(0, 0), (1, 1)], w=3)


def test_a_change_to_a_copy_of_the_parameters_is_refused():
    figure = de.show(X, Y, b=np.ones(1))
    with pytest.raises(TypeError, match=r"figure\.parameters = "):
        figure.parameters["b"] = 2
    assert figure.b == 1


def test_a_column_of_other_values_loses_its_title():
    figure = de.show(pd.Series([1, 2, 3], name="size"), pd.Series([4, 5, 7], name="price"))
    figure.points = ([1, 2, 3, 9], [0.1, 0.2, 0.3, 0.4])
    assert figure.get_state()["_points"]["labels"] == ["size", ""]


@pytest.mark.parametrize(
    ("x", "options", "advice"),
    [
        ([[1, 2, 3], [4, 6, 5]], {}, r"np\.transpose\(x\)"),
        ([1, 2, 3], {"path": ([0, 1, 2], [0, 1, 1])}, r"np\.transpose\(path\)"),
        ([[1, 1], [1, 2], [1, 3]], {"path": [(0, 0), (1, 1)]}, "column of ones"),
        ([1, 2, 3], {"w": [1, 2]}, "must be one number"),
    ],
)
def test_a_wrong_shape_gets_advice(x, options, advice):
    with pytest.raises(ValueError, match=advice):
        de.show(x, [2, 4, 5], **options)

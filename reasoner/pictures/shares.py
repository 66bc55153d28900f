"""The distribution of a share."""

import numpy as np
from matplotlib.ticker import PercentFormatter

from reasoner.answers.ask import ShareAnswer
from reasoner.pictures.canvas import BLUE, FAINT, INK, Picture, in_own_style, new_figure, write


@in_own_style
def share(answer: ShareAnswer) -> Picture:
    """What the premises rule out is grey. Within the rest, the bars are the box model's probabilities."""
    figure = new_figure(6, 3)
    axes = figure.add_subplot(xlim=(0, 1), xlabel="share (grey: ruled out by the premises)", ylabel="probability")
    for start, end in ((0.0, float(answer.low)), (float(answer.high), 1.0)):
        axes.axvspan(start, end, color=FAINT, alpha=0.25, linewidth=0)
    if answer.histogram:
        axes.stairs(answer.histogram, np.linspace(0, 1, len(answer.histogram) + 1), fill=True, color=BLUE, alpha=0.7)
    if answer.mean is not None:
        axes.axvline(answer.mean, color=INK, linestyle="--" if answer.histogram else "-", clip_on=False)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    write(axes, 0, 1.04, f"{answer.question}\n{answer.finding().line}", 80, va="bottom", transform=axes.transAxes)
    figure.draw_without_rendering()  # ticks take their style when they are first drawn
    return Picture(figure)

"""Pictures of theories and answers. They need the extra `pictures`."""

from reasoner import extras

extras.require("pictures", "drawing")

from reasoner.pictures.canvas import Picture, require_writable  # noqa: E402
from reasoner.pictures.graphs import inclusions, network  # noqa: E402
from reasoner.pictures.shares import share  # noqa: E402
from reasoner.pictures.spaces import worlds  # noqa: E402

__all__ = ["Picture", "inclusions", "network", "require_writable", "share", "worlds"]

"""Every setting comes from the environment; docs/configuration.md lists them."""

from .console import *  # noqa: F403
from .environment import *  # noqa: F403
from .product import *  # noqa: F403
from .servers import *  # noqa: F403
from .storage import *  # noqa: F403
from .team import *  # noqa: F403
from .web import *  # noqa: F403
from .widget import *  # noqa: F403

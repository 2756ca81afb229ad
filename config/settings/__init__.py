"""Every setting comes from the environment, or else the set-up page; docs/configuration.md lists them."""

from .console import *  # noqa: F403
from .environment import *  # noqa: F403
from .mail import *  # noqa: F403
from .product import *  # noqa: F403
from .servers import *  # noqa: F403
from .storage import *  # noqa: F403
from .team import *  # noqa: F403
from .web import *  # noqa: F403
from .widget import *  # noqa: F403

from .habits import try_habits as try_habits
from .hints import hint as hint
from .roster import make as make

from cardkit.explore.house_rules.widget import HouseRules as HouseRules
from cardkit.explore.one_card import BreakEven as BreakEven
from cardkit.explore.one_card import OneCardRound as OneCardRound
from cardkit.explore.score_explorer import ScoreExplorer as ScoreExplorer
from cardkit.explore.seats_and_trumps import FirstSeat as FirstSeat
from cardkit.explore.seats_and_trumps import TrumpWorth as TrumpWorth
from cardkit.explore.what_to_bid import WhatToBid as WhatToBid

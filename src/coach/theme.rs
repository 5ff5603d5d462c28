//! The kinds of reason. Their codes are in JSON and in reviewed games, and never change.

macro_rules! themes {
    ($($theme:ident $code:literal $name:literal $sought:literal,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Theme { $($theme),* }

        impl Theme {
            #[cfg(test)]
            pub const ALL: &[Theme] = &[$(Theme::$theme),*];

            pub fn from_code(code: &str) -> Option<Theme> {
                match code { $($code => Some(Theme::$theme),)* _ => None }
            }

            /// A tactic has Lichess's name for it, in kebab-case.
            pub fn code(self) -> &'static str {
                match self { $(Theme::$theme => $code),* }
            }

            pub fn name(self) -> &'static str {
                match self { $(Theme::$theme => $name),* }
            }

            /// What a hint says to look for.
            pub fn sought(self) -> &'static str {
                match self { $(Theme::$theme => $sought),* }
            }
        }
    };
}

themes! {
    Mate "mate" "mate" "a mate",
    BackRankMate "back-rank-mate" "back-rank mate" "a mate on the back rank",
    SmotheredMate "smothered-mate" "smothered mate" "a smothered mate",
    MateThreat "mate-threat" "mate threat" "a threat of mate",
    HangingPiece "hanging-piece" "hanging piece" "something undefended",
    Outnumbered "outnumbered" "too few defenders" "something with more attackers than defenders",
    LosingExchange "losing-exchange" "unequal exchange" "a capture that gains more than it gives",
    Fork "fork" "fork" "a fork",
    DoubleAttack "double-attack" "double attack" "two threats at once",
    Pin "pin" "pin" "a pin",
    Skewer "skewer" "skewer" "a skewer",
    DiscoveredAttack "discovered-attack" "discovered attack" "a discovered attack",
    DiscoveredCheck "discovered-check" "discovered check" "a discovered check",
    DoubleCheck "double-check" "double check" "a double check",
    TrappedPiece "trapped-piece" "trapped piece" "a piece that can be trapped",
    CapturingDefender "capturing-defender" "removed defender" "a defender that can be removed",
    Overloading "overloading" "overloaded defender" "a defender with too much to do",
    AbandonsGuard "abandons-guard" "abandoned guard" "a square that has lost its guard",
    DrivesOffDefender "drives-off-defender" "defender driven off" "a defender that can be driven off",
    Deflection "deflection" "deflection" "a defender that can be drawn away",
    Attraction "attraction" "attraction" "a way to lure a piece to a bad square",
    Intermezzo "intermezzo" "in-between move" "a move to put in before the obvious capture",
    MoveOrder "move-order" "move order" "the right order of moves",
    Promotion "promotion" "promotion" "a way to promote",
    Material "material" "material" "a way to win material",
    Sacrifice "sacrifice" "sacrifice" "a sacrifice",
    PerpetualCheck "perpetual-check" "perpetual check" "checks that never end",
    Stalemate "stalemate" "stalemate" "a stalemate",
    Repetition "repetition" "repetition" "a way to repeat the position",
    FiftyMoves "fifty-moves" "fifty-move rule" "a way to reach fifty moves with no capture",
    KingSafety "king-safety" "king safety" "a way to make your king safer",
    KingAttack "king-attack" "attack on the king" "a way to attack the king",
    GreekGift "greek-gift" "Greek gift" "a sacrifice that draws the king out",
    Castling "lost-castling" "lost castling" "a way to keep the king from castling",
    Development "development" "development" "a piece to bring into play",
    Centre "centre" "the centre" "a place in the centre",
    Tempo "tempo" "loss of time" "a move that comes with a threat",
    Defence "defence" "defence" "a way to look after what is attacked",
    Prevention "prevention" "prevention" "what your opponent wants to play next",
    PawnBreak "pawn-break" "pawn break" "a pawn move that challenges a pawn",
    PawnChain "pawn-chain" "pawn chain" "a way to attack the base of a pawn chain",
    MinorityAttack "minority-attack" "minority attack" "a way to attack many pawns with few",
    PawnStorm "pawn-storm" "pawn storm" "a pawn to send against the king",
    Space "space" "space" "a way to gain space",
    WeakSquare "weak-square" "weak square" "a square that no pawn guards",
    BackwardPawn "backward-pawn" "backward pawn" "a backward pawn",
    DoubledPawns "doubled-pawns" "doubled pawns" "a way to double the pawns",
    IsolatedPawn "isolated-pawn" "isolated pawn" "a way to isolate a pawn",
    PassedPawn "passed-pawn" "passed pawn" "what a passed pawn needs",
    OutsidePassedPawn "outside-passed-pawn" "outside passed pawn" "a passed pawn far from the kings",
    Outpost "outpost" "outpost" "a square from which no pawn can drive you",
    Blockade "blockade" "blockade" "a way to stop a passed pawn",
    BadBishop "bad-bishop" "bad bishop" "a bishop that its own pawns shut in",
    PieceRoute "piece-route" "a piece's route" "a way to a better square for one of your pieces",
    OpenDiagonal "open-diagonal" "open diagonal" "a good diagonal",
    SeventhRank "seventh-rank" "seventh rank" "a way into the other side's position",
    BishopPair "bishop-pair" "bishop pair" "a bishop to take",
    ShutIn "shut-in-piece" "shut-in piece" "a way to free a piece",
    Activity "activity" "piece activity" "a better square for one of your pieces",
    OpenFile "open-file" "open file" "a good line for a rook",
    Trade "trade" "trading" "a trade that suits you",
    KingActivity "king-activity" "active king" "work for your king",
    KingCutOff "king-cut-off" "cut-off king" "a way to cut the king off",
    LucenaBridge "lucena-bridge" "building a bridge" "a way to shelter your king from checks",
    Philidor "philidor" "Philidor's defence" "the right rank for your rook",
    PawnEnding "pawn-ending" "trade into a pawn ending" "a trade into a pawn ending",
    Opposition "opposition" "opposition" "the opposition",
    KeySquare "key-square" "key square" "a key square for your king",
    RuleOfTheSquare "rule-of-the-square" "rule of the square" "which pawn a king can still catch",
    Zugzwang "zugzwang" "zugzwang" "a move that leaves the other side no good one",
    WinToDraw "win-to-draw" "win turned into a draw" "the move that keeps the win",
    DrawToLoss "draw-to-loss" "draw turned into a loss" "the move that holds the draw",
    OnlyMove "only-move" "only move" "the only good move",
    Punishment "punishment" "punished mistake" "what the last move left open",
    Recapture "recapture" "recapture" "a way to take back",
}

impl Theme {
    /// As the object of "prepares", for the tactics that have a short name.
    pub fn prepared(self) -> Option<&'static str> {
        use Theme::*;
        match self {
            Fork | Pin | Skewer | DiscoveredAttack | DiscoveredCheck | DoubleCheck => {
                Some(self.sought())
            }
            TrappedPiece => Some("a trap"),
            _ => None,
        }
    }

    /// Whether it is about where pieces and pawns stand, and not about what is attacked.
    pub fn is_positional(self) -> bool {
        use Theme::*;
        matches!(
            self,
            PawnBreak
                | PawnChain
                | MinorityAttack
                | PawnStorm
                | PassedPawn
                | OutsidePassedPawn
                | Outpost
                | Blockade
                | BadBishop
                | BishopPair
                | PieceRoute
                | OpenFile
                | OpenDiagonal
                | SeventhRank
                | Trade
                | KingActivity
                | KingCutOff
                | KingAttack
        )
    }

    /// As puzzle files spell it: `hangingPiece`.
    pub fn in_camel_case(self) -> String {
        let mut words = self.code().split('-');
        let first = words.next().unwrap_or_default().to_owned();
        words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
    }
}

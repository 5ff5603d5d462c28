//! Which pictures a terminal can show, from what it has answered.

use crate::profile::settings::Pictures;

/// The size of a cell in the terminal for which sixel was made. The other protocols scale.
const USUAL_CELL: (u16, u16) = (10, 20);
const LARGEST_CELL: u16 = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Protocol {
    Kitty,
    Sixel,
    Iterm2,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Graphics {
    pub protocol: Protocol,
    /// In pixels.
    pub cell: (u16, u16),
}

/// The terminals whose name matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(unix), allow(dead_code))]
pub enum TerminalName {
    WezTerm,
    /// It answers for itself, and not for the terminal that is seen.
    Multiplexer,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Abilities {
    pub has_kitty: bool,
    pub has_sixel: bool,
    pub name: Option<TerminalName>,
    pub cell: Option<(u16, u16)>,
}

impl Abilities {
    /// Keeps the size that it knows, if this one cannot be right.
    pub fn set_cell(&mut self, (width, height): (u16, u16)) {
        if (2..=height).contains(&width) && height <= LARGEST_CELL {
            self.cell = Some((width, height));
        }
    }

    pub fn graphics(self, wish: Pictures) -> Option<Graphics> {
        let protocol = match wish {
            Pictures::Off => return None,
            Pictures::Kitty => Protocol::Kitty,
            Pictures::Sixel => Protocol::Sixel,
            Pictures::Iterm2 => Protocol::Iterm2,
            Pictures::Auto if self.name == Some(TerminalName::Multiplexer) => return None,
            // This is what WezTerm does best. iTerm2 itself would ask permission for every square.
            Pictures::Auto if self.name == Some(TerminalName::WezTerm) => Protocol::Iterm2,
            Pictures::Auto if self.has_kitty => Protocol::Kitty,
            Pictures::Auto if self.has_sixel && self.cell.is_some() => Protocol::Sixel,
            Pictures::Auto => return None,
        };
        Some(Graphics { protocol, cell: self.cell.unwrap_or(USUAL_CELL) })
    }
}

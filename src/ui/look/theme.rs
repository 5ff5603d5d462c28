//! A theme: the colours as its file gives them.

use serde::Deserialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Rgb(pub [u8; 3]);

impl TryFrom<String> for Rgb {
    type Error = String;

    fn try_from(text: String) -> Result<Rgb, String> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
        let digits = digits.filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
        let value = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, rgb @ ..] = value
            .ok_or_else(|| format!("\"{text}\" is not a colour: expected one like \"#b08f68\""))?
            .to_be_bytes();
        Ok(Rgb(rgb))
    }
}

impl Rgb {
    /// This colour with a share of another, in hundredths.
    pub fn mixed(self, other: Rgb, share: u16) -> Rgb {
        let channel =
            |i: usize| (u16::from(self.0[i]) * (100 - share) + u16::from(other.0[i]) * share) / 100;
        Rgb([0, 1, 2].map(|i| channel(i) as u8))
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theme {
    pub light: Rgb,
    pub dark: Rgb,
    pub white: Rgb,
    pub black: Rgb,
    pub colorless: Rgb,
    pub cursor: Rgb,
    pub selected: Rgb,
    pub destination: Rgb,
    pub capture: Rgb,
    pub last_move: Rgb,
    pub check: Rgb,
    pub blame: Rgb,
    pub accent: Rgb,
    pub muted: Rgb,
    pub good: Rgb,
    pub bad: Rgb,
}

impl Default for Theme {
    fn default() -> Theme {
        toml::from_str(include_str!("../../../assets/themes/walnut.toml")).expect("a valid theme")
    }
}

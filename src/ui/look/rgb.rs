//! A colour, and how it looks to the eye.

use std::str::FromStr;

use crate::files::toml_file::quoted;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

/// Why a theme's value is no colour.
#[derive(Debug, thiserror::Error)]
pub enum ColorError {
    #[error("\"{name}\" takes a colour like \"#b08f68\".")]
    NotText { name: String },
    #[error("{} is not a colour: expected one like \"#b08f68\".", quoted(.0))]
    NotHexadecimal(String),
}

impl FromStr for Rgb {
    type Err = ColorError;

    fn from_str(text: &str) -> Result<Rgb, ColorError> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
        let digits = digits.filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
        let value = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, rgb @ ..] =
            value.ok_or_else(|| ColorError::NotHexadecimal(text.into()))?.to_be_bytes();
        Ok(Rgb(rgb))
    }
}

impl Rgb {
    pub const WHITE: Rgb = Rgb([255; 3]);
    pub const BLACK: Rgb = Rgb([0; 3]);

    /// This colour with a share of another, in hundredths.
    pub fn mixed(self, other: Rgb, share: u16) -> Rgb {
        let channel =
            |i: usize| (u16::from(self.0[i]) * (100 - share) + u16::from(other.0[i]) * share) / 100;
        Rgb([0, 1, 2].map(|i| channel(i) as u8))
    }

    pub fn light(self) -> Light {
        Light(self.0.map(|channel| match f32::from(channel) / 255.0 {
            low @ ..=0.04045 => low / 12.92,
            high => ((high + 0.055) / 1.055).powf(2.4),
        }))
    }

    pub fn contrast(self, other: Rgb) -> f32 {
        self.light().contrast(other.light())
    }
}

/// A colour in linear sRGB.
#[derive(Debug, Clone, Copy)]
pub struct Light([f32; 3]);

type Matrix = [[f32; 3]; 3];

/// Protanopia and deuteranopia, after Viénot, Brettel and Mollon (1999).
const RED_GREEN_BLINDNESS: [Matrix; 2] = [
    [[0.11238, 0.88762, 0.0], [0.11238, 0.88762, 0.0], [0.00401, -0.00401, 1.0]],
    [[0.29275, 0.70725, 0.0], [0.29275, 0.70725, 0.0], [-0.02234, 0.02234, 1.0]],
];

fn times(matrix: Matrix, [x, y, z]: [f32; 3]) -> [f32; 3] {
    matrix.map(|[a, b, c]| a * x + b * y + c * z)
}

impl Light {
    /// The WCAG contrast ratio, from 1 to 21.
    pub fn contrast(self, other: Light) -> f32 {
        let [a, b] =
            [self, other].map(|Light([r, g, b])| 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05);
        a.max(b) / a.min(b)
    }

    pub fn oklab(self) -> Oklab {
        const CONES: Matrix =
            [[0.41222, 0.53633, 0.05145], [0.21190, 0.68070, 0.10740], [0.08830, 0.28172, 0.62998]];
        const AXES: Matrix = [
            [0.21045, 0.79362, -0.00407],
            [1.97800, -2.42859, 0.45059],
            [0.02590, 0.78277, -0.80867],
        ];
        Oklab(times(AXES, times(CONES, self.0).map(f32::cbrt)))
    }

    /// The colour as seen with full colour vision, with protanopia and with deuteranopia.
    pub fn visions(self) -> ColorVisions {
        let [protan, deutan] = RED_GREEN_BLINDNESS
            .map(|eye| Light(times(eye, self.0).map(|channel| channel.clamp(0.0, 1.0))));
        ColorVisions([self, protan, deutan].map(Light::oklab))
    }
}

/// Ottosson's colour space, in which a distance of about 0.02 can just be seen.
#[derive(Debug, Clone, Copy)]
pub struct Oklab([f32; 3]);

impl Oklab {
    pub fn distance(self, other: Oklab) -> f32 {
        self.0.iter().zip(other.0).map(|(a, b)| (a - b) * (a - b)).sum::<f32>().sqrt()
    }

    /// How badly another colour stands in for this one. A change of hue counts most.
    pub fn mismatch(self, other: Oklab) -> f32 {
        let ([_, a, b], [_, c, d]) = (self.0, other.0);
        let chroma = (a * a + b * b).sqrt() - (c * c + d * d).sqrt();
        let hue = (a - c) * (a - c) + (b - d) * (b - d) - chroma * chroma;
        self.distance(other).powi(2) + 2.0 * hue
    }
}

/// One colour under each kind of colour vision.
#[derive(Debug, Clone, Copy)]
pub struct ColorVisions([Oklab; 3]);

impl ColorVisions {
    /// The distance for whoever sees the least of it.
    pub fn distance(self, other: ColorVisions) -> f32 {
        self.0.iter().zip(other.0).map(|(a, b)| a.distance(b)).fold(f32::MAX, f32::min)
    }
}

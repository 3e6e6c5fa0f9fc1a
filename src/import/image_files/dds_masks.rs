//! The pixels of an old DDS, whose header says by a bit mask where each channel lies.

use dds::header::{Dx9PixelFormat, Header, PixelFormatFlags};
use dds::{Format, Size};

pub struct Masks {
    /// Red, green, blue and alpha. A channel that is absent has no bits.
    channels: [u32; 4],
    bytes_per_pixel: usize,
}

impl Masks {
    /// The format that [`Self::expand`] gives.
    pub const EXPANDED: Format = Format::R16G16B16A16_UNORM;

    /// The masks of a file that the `dds` crate would refuse or misread. It knows only a list of
    /// common masks, and takes luminance and alpha for red and green.
    pub fn of(header: &Header) -> Option<Self> {
        use PixelFormatFlags as Flags;
        let Dx9PixelFormat::Mask(format) = &header.dx9()?.pixel_format else {
            return None;
        };
        let mut channels = [format.r_bit_mask, format.g_bit_mask, format.b_bit_mask, 0];
        if format.flags.intersects(Flags::ALPHAPIXELS | Flags::ALPHA) {
            channels[3] = format.a_bit_mask;
        }
        let is_grey = format.flags.contains(Flags::LUMINANCE) || channels[1..3] == [0, 0];
        if is_grey {
            channels = [channels[0], channels[0], channels[0], channels[3]];
        }
        let is_misread = is_grey && channels[3] != 0 || Format::from_header(header).is_err();
        let is_colour = format.flags.intersects(Flags::RGB | Flags::LUMINANCE) && channels[0] != 0;

        // Some writers count only the bits of luminance, and leave out those of alpha.
        let used_bits = 32
            - channels
                .iter()
                .fold(0, |all, mask| all | mask)
                .leading_zeros();
        let bits = used_bits.max(format.rgb_bit_count as u32);
        (is_colour && is_misread).then_some(Self {
            channels,
            bytes_per_pixel: bits.div_ceil(8) as usize,
        })
    }

    pub fn surface_bytes(&self, size: Size) -> u64 {
        size.pixels() * self.bytes_per_pixel as u64
    }

    /// Spreads each channel's bits over 0 to 65535.
    pub fn expand(&self, stored: &[u8]) -> Vec<u8> {
        let mut expanded = Vec::with_capacity(stored.len() / self.bytes_per_pixel * 8);
        for pixel in stored.chunks_exact(self.bytes_per_pixel) {
            let mut bytes = [0; 4];
            bytes[..pixel.len()].copy_from_slice(pixel);
            let bits = u32::from_le_bytes(bytes);
            for (mask, if_absent) in self.channels.into_iter().zip([0.0, 0.0, 0.0, 1.0]) {
                let share = match mask {
                    0 => if_absent,
                    _ => f64::from(bits & mask) / f64::from(mask),
                };
                expanded.extend(((65_535.0 * share).round() as u16).to_le_bytes());
            }
        }
        expanded
    }
}

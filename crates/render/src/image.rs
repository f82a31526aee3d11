use crate::error::{MAX_PIXELS, RenderError};
use image::codecs::png::{PngDecoder, PngEncoder};
use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageFormat, ImageReader, Limits,
};
use njin_core::{Color, Result, UVec2, uvec2};
use std::{fmt, io::Cursor, path::Path};

/// Pixels in memory: sRGB, eight bits a channel, straight alpha, rows from the top.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    size: UVec2,
    pixels: Vec<[u8; 4]>,
}

impl Image {
    /// The longest side of a decoded image or a texture. A GPU may allow less.
    pub const MAX_SIDE: u32 = 16_384;
    /// The most pixels in an image or a texture: 8192 squared, or 256 MiB.
    pub const MAX_PIXELS: u64 = MAX_PIXELS;

    /// A picture of one colour.
    ///
    /// # Panics
    /// Past [`MAX_PIXELS`](Self::MAX_PIXELS); see [`try_filled`](Self::try_filled).
    #[track_caller]
    pub fn filled(width: u32, height: u32, color: Color) -> Self {
        Self::try_filled(width, height, color).expect("cannot make the image")
    }

    /// A picture of one colour, or an error past [`MAX_PIXELS`](Self::MAX_PIXELS).
    pub fn try_filled(width: u32, height: u32, color: Color) -> Result<Self> {
        let pixels = vec![color.to_rgba8(); check_area(width, height)?];
        Ok(Self::from_pixels(uvec2(width, height), pixels))
    }

    /// A picture with `color(x, y)` at each pixel.
    ///
    /// # Panics
    /// Past [`MAX_PIXELS`](Self::MAX_PIXELS); see [`try_from_fn`](Self::try_from_fn).
    #[track_caller]
    pub fn from_fn(width: u32, height: u32, color: impl FnMut(u32, u32) -> Color) -> Self {
        Self::try_from_fn(width, height, color).expect("cannot make the image")
    }

    /// A picture with `color(x, y)` at each pixel, or an error past [`MAX_PIXELS`](Self::MAX_PIXELS).
    pub fn try_from_fn(
        width: u32,
        height: u32,
        mut color: impl FnMut(u32, u32) -> Color,
    ) -> Result<Self> {
        let indices = 0..check_area(width, height)? as u32;
        let pixels = indices.map(|index| color(index % width, index / width).to_rgba8());
        Ok(Self::from_pixels(uvec2(width, height), pixels.collect()))
    }

    /// A picture from four bytes a pixel.
    pub fn from_rgba(width: u32, height: u32, bytes: &[u8]) -> Result<Self> {
        let area = check_area(width, height)?;
        match bytes.as_chunks() {
            (pixels, []) if pixels.len() == area => {
                Ok(Self::from_pixels(uvec2(width, height), pixels.to_vec()))
            }
            _ => Err(RenderError::PixelCount {
                width,
                height,
                bytes: bytes.len(),
            }
            .into()),
        }
    }

    pub(crate) fn from_pixels(size: UVec2, pixels: Vec<[u8; 4]>) -> Self {
        Self { size, pixels }
    }

    /// Decodes a PNG, JPEG, GIF, WebP or BMP file, turned as its Exif data says. An animation gives
    /// its first frame. Gamma and colour profiles are ignored. A picture past the limits is refused
    /// from its header.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let format = image::guess_format(bytes).map_err(bad)?;
        let reader = ImageReader::with_format(Cursor::new(bytes), format);
        let decoder = reader.into_decoder().map_err(bad)?;
        if format == ImageFormat::Jpeg && !has_jpeg_end(bytes) {
            check_size(decoder.dimensions().into(), Self::MAX_SIDE)?;
            return Err(RenderError::BadImage("the file is cut short".into()).into());
        }
        Self::from_decoder(decoder)
    }

    /// Like [`decode`](Self::decode), for PNG alone. The other decoders then stay out of the program.
    pub fn decode_png(bytes: &[u8]) -> Result<Self> {
        let decoder = PngDecoder::with_limits(Cursor::new(bytes), Limits::default());
        Self::from_decoder(decoder.map_err(bad)?)
    }

    fn from_decoder(mut decoder: impl ImageDecoder) -> Result<Self> {
        check_size(decoder.dimensions().into(), Self::MAX_SIDE)?;
        let orientation = decoder.orientation().map_err(bad)?;
        let mut picture = DynamicImage::from_decoder(decoder).map_err(bad)?;
        picture.apply_orientation(orientation);
        let rgba = picture.into_rgba8();
        Self::from_rgba(rgba.width(), rgba.height(), &rgba)
    }

    /// Writes a PNG file, and creates its folder if need be.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result {
        // Encodes first, so that an image that cannot be encoded leaves an earlier file alone.
        let save = |path: &Path| -> Result {
            let png = self.encode_png()?;
            path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
            Ok(std::fs::write(path, png)?)
        };
        Ok(save(path.as_ref()).map_err(|error| RenderError::Save {
            path: path.as_ref().into(),
            cause: error.to_string(),
        })?)
    }

    /// The bytes of a PNG file. An image with no pixels is an error.
    pub fn encode_png(&self) -> Result<Vec<u8>> {
        let (mut png, (width, height)) = (Vec::new(), self.size.into());
        let color = ExtendedColorType::Rgba8;
        PngEncoder::new(&mut png).write_image(self.as_bytes(), width, height, color)?;
        Ok(png)
    }

    /// A copy of the same shape that fits in `most`, with each pixel the mean of those it covers.
    /// A smaller image is copied as it is.
    #[must_use]
    pub fn thumbnail(&self, most: UVec2) -> Self {
        let fit = (most.as_vec2() / self.size.as_vec2()).min_element();
        let whole = image::RgbaImage::from_raw(self.size.x, self.size.y, self.as_bytes().into());
        let Some(whole) = whole.filter(|_| fit < 1.0 && !self.pixels.is_empty()) else {
            return self.clone();
        };
        let size = (self.size.as_vec2() * fit)
            .round()
            .as_uvec2()
            .max(UVec2::ONE);
        let small = image::imageops::thumbnail(&whole, size.x, size.y);
        Self::from_pixels(size, small.as_chunks().0.into())
    }

    /// In pixels.
    pub fn width(&self) -> u32 {
        self.size.x
    }

    /// In pixels.
    pub fn height(&self) -> u32 {
        self.size.y
    }

    /// Width and height.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Red, green, blue and alpha at one place.
    ///
    /// # Panics
    /// Outside the picture; see [`try_pixel`](Self::try_pixel).
    #[track_caller]
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        let Some(pixel) = self.try_pixel(x, y) else {
            panic!("pixel ({x}, {y}) is outside {self:?}");
        };
        pixel
    }

    /// Red, green, blue and alpha at one place, if it is inside the picture.
    pub fn try_pixel(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        self.index(x, y).map(|index| self.pixels[index])
    }

    /// Changes one pixel. Outside the picture it does nothing.
    pub fn set_pixel(&mut self, x: u32, y: u32, color: Color) {
        if let Some(index) = self.index(x, y) {
            self.pixels[index] = color.to_rgba8();
        }
    }

    /// Every pixel, row by row.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    /// Every pixel, row by row.
    pub fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        &mut self.pixels
    }

    /// Every pixel, row by row, as bytes.
    pub fn as_bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    fn index(&self, x: u32, y: u32) -> Option<usize> {
        let inside = x < self.size.x && y < self.size.y;
        inside.then(|| y as usize * self.size.x as usize + x as usize)
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Image({}x{})", self.size.x, self.size.y)
    }
}

fn bad(error: image::ImageError) -> RenderError {
    RenderError::BadImage(error.to_string())
}

/// The decoder fills in what a JPEG file lacks, so a half-written one would pass for a picture.
fn has_jpeg_end(mut bytes: &[u8]) -> bool {
    loop {
        bytes = match bytes {
            [] => return false,
            [0xff, 0xd9, ..] => return true,
            // A segment is skipped by its length, as it may hold a thumbnail with an end of its own.
            [0xff, 0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                let length = usize::from(u16::from_be_bytes([*high, *low]));
                bytes.get(2 + length..).unwrap_or_default()
            }
            [_, rest @ ..] => rest,
        };
    }
}

pub(crate) fn check_size(size: UVec2, limit: u32) -> Result<(), RenderError> {
    let (width, height) = size.into();
    if size.min_element() == 0 || size.max_element() > limit {
        Err(RenderError::ImageSide {
            width,
            height,
            limit,
        })
    } else {
        check_area(width, height).map(drop)
    }
}

/// Returns the number of pixels.
fn check_area(width: u32, height: u32) -> Result<usize, RenderError> {
    match u64::from(width) * u64::from(height) {
        area @ ..=Image::MAX_PIXELS => Ok(area as usize),
        _ => Err(RenderError::ImageArea { width, height }),
    }
}

pub(crate) fn premultiply(pixel: [u8; 4]) -> [u8; 4] {
    let [r, g, b, a] = pixel;
    if a == 255 {
        return pixel;
    }
    let scale = |channel: u8| ((u32::from(channel) * u32::from(a) + 127) / 255) as u8;
    [scale(r), scale(g), scale(b), a]
}

pub(crate) fn unpremultiply(pixel: [u8; 4]) -> [u8; 4] {
    let [r, g, b, a] = pixel;
    if a == 255 || a == 0 {
        return pixel;
    }
    let alpha = u32::from(a);
    let scale = |channel: u8| ((u32::from(channel) * 255 + alpha / 2) / alpha).min(255) as u8;
    [scale(r), scale(g), scale(b), a]
}

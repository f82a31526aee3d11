//! The numbers and strings that records are made of.

use njin_core::{Vec2, vec2};

/// The error says what is wrong with the bytes.
pub(crate) type Parsed<T> = Result<T, String>;

#[derive(Debug, Default)]
pub(crate) struct Writer(pub(crate) Vec<u8>);

impl Writer {
    pub(crate) fn byte(&mut self, byte: u8) -> &mut Self {
        self.0.push(byte);
        self
    }

    /// LEB128.
    pub(crate) fn number(&mut self, mut number: u64) -> &mut Self {
        while number >= 0x80 {
            self.byte(number as u8 | 0x80);
            number >>= 7;
        }
        self.byte(number as u8)
    }

    /// The lowest `width` bytes, little-endian.
    pub(crate) fn fixed(&mut self, number: u64, width: usize) -> &mut Self {
        self.0.extend(&number.to_le_bytes()[..width]);
        self
    }

    pub(crate) fn float(&mut self, float: f32) -> &mut Self {
        self.fixed(float.to_bits().into(), 4)
    }

    pub(crate) fn point(&mut self, point: Vec2) -> &mut Self {
        self.float(point.x).float(point.y)
    }

    pub(crate) fn bytes(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        let bytes = bytes.as_ref();
        self.number(bytes.len() as u64).0.extend(bytes);
        self
    }
}

/// What is yet to be read.
pub(crate) struct Reader<'a>(pub(crate) &'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> Parsed<&'a [u8]> {
        Ok(self.0.split_off(..length).ok_or("a record is cut short")?)
    }

    pub(crate) fn byte(&mut self) -> Parsed<u8> {
        Ok(self.take(1)?[0])
    }

    pub(crate) fn number<T: TryFrom<u64>>(&mut self) -> Parsed<T> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let byte = self.byte()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return T::try_from(number).map_err(|_| format!("{number} is too large"));
            }
        }
        Err("a number does not end".into())
    }

    pub(crate) fn fixed(&mut self, width: usize) -> Parsed<u64> {
        let mut bytes = [0; 8];
        bytes[..width].copy_from_slice(self.take(width)?);
        Ok(u64::from_le_bytes(bytes))
    }

    pub(crate) fn float(&mut self) -> Parsed<f32> {
        Ok(f32::from_bits(self.fixed(4)? as u32))
    }

    pub(crate) fn point(&mut self) -> Parsed<Vec2> {
        Ok(vec2(self.float()?, self.float()?))
    }

    pub(crate) fn bytes(&mut self) -> Parsed<&'a [u8]> {
        let length = self.number()?;
        self.take(length)
    }

    pub(crate) fn text(&mut self) -> Parsed<&'a str> {
        str::from_utf8(self.bytes()?).map_err(|error| error.to_string())
    }

    /// One of `choices`, by its place among them.
    pub(crate) fn one_of<T: Copy>(&mut self, choices: &[T], what: &str) -> Parsed<T> {
        let code = self.byte()?;
        let choice = choices.get(usize::from(code)).copied();
        choice.ok_or_else(|| unknown(what, code))
    }
}

pub(crate) fn unknown(what: &str, code: u8) -> String {
    format!("there is no {what} {code}")
}

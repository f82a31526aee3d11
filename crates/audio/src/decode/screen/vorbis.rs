//! Checks the codebooks and floors of a Vorbis setup header (Vorbis I, section 4.2.4), for the
//! values that symphonia takes on trust.

use crate::AudioError;
use symphonia::core::io::{BitReaderRtl, FiniteBitStream, ReadBitsRtl};

/// How many numbers the tables of all the codebooks may hold (64 MB). A few bytes can ask for gigabytes.
const MAX_TABLES: u64 = 1 << 24;

/// Says what is wrong with the header.
type Checked<T = ()> = Result<T, &'static str>;

pub(super) fn screen_setup(setup: &[u8]) -> Result<(), AudioError> {
    let result = Setup::new(setup).check();
    result.map_err(|fault| AudioError::Corrupt(format!("its Vorbis header {fault}")))
}

/// Gives each empty codebook one codeword. symphonia panics when a packet reads from an empty one,
/// but a valid file may hold one that no packet reads, so it cannot be refused.
///
/// `headers` are the identification header and then the setup header.
pub(crate) fn fill_empty_codebooks(headers: &mut Box<[u8]>) {
    /// The first header, and the signature of the second.
    const BEFORE_SETUP: usize = 30 + 7;
    let mut setup = Setup::new(headers.get(BEFORE_SETUP..).unwrap_or_default());
    _ = setup.check();
    if setup.empty_books.is_empty() {
        return;
    }
    let mut bits = Vec::new();
    for (at, left) in (1..=8 * headers.len() as u64).rev().enumerate() {
        match setup.empty_books.contains(&left) {
            // The first entry is used, and its codeword is 1 bit long.
            true => bits.extend([1, 0, 0, 0, 0, 0]),
            false => bits.push(headers[at / 8] >> (at % 8) & 1),
        }
    }
    let byte = |bits: &[u8]| bits.iter().rfold(0, |byte, bit| byte << 1 | bit);
    *headers = bits.chunks(8).map(byte).collect();
}

struct Setup<'a> {
    bits: BitReaderRtl<'a>,
    /// Where the entries of each codebook with no codewords start, in bits from the end.
    empty_books: Vec<u64>,
}

impl<'a> Setup<'a> {
    fn new(setup: &'a [u8]) -> Self {
        Self {
            bits: BitReaderRtl::new(setup),
            empty_books: Vec::new(),
        }
    }

    fn check(&mut self) -> Checked {
        let mut tables = 0;
        for _ in 0..=self.read(8)? {
            tables += self.codebook()?;
        }
        require(tables <= MAX_TABLES, "has codebooks that are too large")?;
        let placeholders = self.read(6)? + 1;
        self.skip(placeholders, 16)?;
        for _ in 0..=self.read(6)? {
            match self.read(16)? {
                0 => self.floor_0()?,
                1 => self.floor_1()?,
                _ => return Err("has a floor of an unknown type"),
            }
        }
        Ok(())
    }

    /// Returns the size of its table.
    fn codebook(&mut self) -> Checked<u64> {
        require(self.read(24)? == 0x56_4342, "has a damaged codebook")?;
        let (dimensions, entries) = (self.read(16)?, self.read(24)?);
        let is_sane = (1..=32).contains(&dimensions) && (1..=1 << 17).contains(&entries);
        require(is_sane, "has a codebook of an impossible size")?;
        self.codewords(entries)?;
        let values = match self.read(4)? {
            0 => return Ok(0),
            1 => root(entries, dimensions).ok_or("has a codebook of an impossible size")?,
            2 => entries * dimensions,
            _ => return Err("has a codebook of an unknown type"),
        };
        self.skip(2, 32)?;
        let bits = self.read(4)? + 1;
        self.skip(1, 1)?;
        self.skip(values, bits)?;
        Ok((entries * dimensions).into())
    }

    fn codewords(&mut self, entries: u32) -> Checked {
        let is_ordered = self.read(1)? == 1;
        if is_ordered {
            let (mut length, mut left) = (self.read(5)? + 1, entries);
            while left > 0 {
                require(length <= 32, "has a codeword of over 32 bits")?;
                let count = self.read(left.ilog2() + 1)?;
                left = left.checked_sub(count).ok_or("has a damaged codebook")?;
                length += 1;
            }
            return Ok(());
        }
        let is_sparse = self.read(1)? == 1;
        let (start, mut is_empty) = (self.bits.bits_left(), true);
        for _ in 0..entries {
            if !is_sparse || self.read(1)? == 1 {
                self.skip(1, 5)?;
                is_empty = false;
            }
        }
        self.empty_books.extend(is_empty.then_some(start));
        Ok(())
    }

    fn floor_0(&mut self) -> Checked {
        self.skip(1, 8 + 16 + 16 + 6 + 8)?;
        let books = self.read(4)? + 1;
        // A packet could then name up to 32, and symphonia's list holds 16.
        require(books < 16, "has a floor with too many codebooks")?;
        self.skip(books, 8)
    }

    fn floor_1(&mut self) -> Checked {
        let classes = (0..self.read(5)?).map(|_| self.read(4));
        let classes = classes.collect::<Checked<Vec<_>>>()?;
        let mut points = Vec::new();
        for _ in 0..classes.iter().max().map_or(0, |last| last + 1) {
            points.push(self.read(3)? + 1);
            let subclass_bits = self.read(2)?;
            self.skip(u32::from(subclass_bits > 0) + (1 << subclass_bits), 8)?;
        }
        self.skip(1, 2)?;
        let bits = self.read(4)?;
        for _ in 0..classes.iter().map(|&class| points[class as usize]).sum() {
            require(self.read(bits)? > 0, "has a floor with two points at 0")?;
        }
        Ok(())
    }

    fn read(&mut self, bits: u32) -> Checked<u32> {
        self.bits.read_bits_leq32(bits).map_err(|_| "is cut short")
    }

    fn skip(&mut self, count: u32, bits: u32) -> Checked {
        self.bits
            .ignore_bits(count * bits)
            .map_err(|_| "is cut short")
    }
}

fn require(is_met: bool, fault: &'static str) -> Checked {
    is_met.then_some(()).ok_or(fault)
}

/// The whole part of the root, as symphonia finds it, or `None` where it asserts that it is right
/// and it is not.
fn root(entries: u32, dimensions: u32) -> Option<u32> {
    #[expect(
        clippy::disallowed_methods,
        reason = "it must round as symphonia's does"
    )]
    let root = (entries as f32).powf(1.0 / dimensions as f32) as u32;
    let powers = root.checked_pow(dimensions)?..(root + 1).checked_pow(dimensions)?;
    powers.contains(&entries).then_some(root)
}

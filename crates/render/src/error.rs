pub(crate) const MAX_PIXELS: u64 = 1 << 26;

/// Why something could not be loaded or drawn. The caller that read the file adds its name.
///
/// [`Graphics`](crate::Graphics) and [`Image`](crate::Image) return it inside njin's general error,
/// so that their results need no conversion in a game:
///
/// ```
/// # use {njin_core::Result, njin_render::{Image, RenderError}};
/// fn decode_all(files: &[&[u8]]) -> Result<Vec<Image>> {
///     files.iter().map(|bytes| Image::decode(bytes)).collect()
/// }
/// let error = decode_all(&[b"not a picture"]).unwrap_err();
/// assert!(matches!(error.downcast_ref(), Some(RenderError::BadImage(_))));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// The bytes are not a whole picture in a format that njin reads.
    #[error("not a readable PNG, JPEG, GIF, WebP or BMP image: {0}")]
    BadImage(String),
    /// The number of bytes does not fit the size given for them.
    #[error("{width}x{height} RGBA pixels do not take {bytes} bytes")]
    PixelCount {
        /// In pixels.
        width: u32,
        /// In pixels.
        height: u32,
        /// How many were given.
        bytes: usize,
    },
    /// A side is zero or past what the engine or the GPU takes.
    #[error("the image is {width}x{height}, but a side must be from 1 to {limit} pixels")]
    ImageSide {
        /// In pixels.
        width: u32,
        /// In pixels.
        height: u32,
        /// The longest side allowed.
        limit: u32,
    },
    /// The picture has more than [`Image::MAX_PIXELS`](crate::Image::MAX_PIXELS) pixels.
    #[error("the image is {width}x{height}, past the limit of {MAX_PIXELS} pixels")]
    ImageArea {
        /// In pixels.
        width: u32,
        /// In pixels.
        height: u32,
    },
    /// A batch would have more than [`Batch::MAX_SPRITES`](crate::Batch::MAX_SPRITES) sprites.
    #[error("a batch may have up to {} sprites", crate::Batch::MAX_SPRITES)]
    BatchSize,
    /// A partial update reaches outside its texture, or is aimed at a render target.
    #[error("the update must lie inside a texture that was made from an image")]
    BadUpdate,
    /// A normal map is not as large as its texture, or is for a render target.
    #[error("a normal map must have the size of its picture")]
    NormalMapSize,
    /// The handle's texture, font, shader or batch has been removed.
    #[error("this {0} has been removed")]
    Removed(&'static str),
    /// A picture could not be written.
    #[error("cannot save {}: {cause}", path.display())]
    Save {
        /// Where it was to go.
        path: std::path::PathBuf,
        /// What went wrong.
        cause: String,
    },
    /// The bytes hold no font.
    #[error("not a readable TrueType or OpenType font")]
    BadFont,
    /// A shader does not compile.
    #[error("{file}:{line}:{column}: {message}")]
    Shader {
        /// The name that the shader was added under.
        file: String,
        /// From 1.
        line: u32,
        /// From 1, in characters.
        column: u32,
        /// What is wrong there.
        message: String,
    },
    /// A value does not fit any uniform or texture slot of the shader.
    #[error("{0}")]
    Uniform(String),
    /// No backend found a GPU or a software rasteriser.
    #[error(
        "no graphics adapter found (tried {tried}); install a Vulkan or OpenGL driver, such as \
         mesa-vulkan-drivers on Debian and Ubuntu"
    )]
    NoAdapter {
        /// The backends, and what each said.
        tried: String,
    },
    /// The call has to wait for the GPU, and a page in a browser cannot.
    #[error("a browser cannot wait to {0}")]
    CannotWait(&'static str),
    /// The crate was built without its `gpu` feature, as for a server.
    #[error("this build cannot render: njin-render's `gpu` feature is off")]
    NoGpuFeature,
    /// The GPU or the window failed and could not be brought back.
    #[error("the graphics device failed: {0}")]
    Device(String),
}

/// For the renderer and the crate's internals. Calls that games make return `njin_core::Result`.
pub(crate) type Result<T = ()> = std::result::Result<T, RenderError>;

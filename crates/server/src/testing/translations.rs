use njin_app::Headless;
use njin_core::Result;
use njin_files::AssetSource;
use njin_locale::KeyReport;
use std::path::Path;

/// The files that may name a key.
const SEARCHED: [&str; 7] = ["rs", "ink", "toml", "json", "ldtk", "tmx", "tmj"];

/// Lists the keys that a language lacks and those that nothing uses; see
/// [`Locale::check_keys`](crate::locale::Locale::check_keys).
///
/// It searches the game's assets, and the code under `source`, which in a test is usually `"src"`.
/// It also counts the keys that the game has failed to find so far, so call it after a playthrough.
///
/// ```no_run
/// # use njin_server::{self as njin, prelude::*};
/// # let mut game = njin::create(Config::new("game")).headless()?;
/// let report = njin::testing::check_translations(&mut game, "src")?;
/// assert!(report.is_clean(), "{report}");
/// # Ok::<(), Error>(())
/// ```
pub fn check_translations(game: &mut Headless, source: impl AsRef<Path>) -> Result<KeyReport> {
    let (ctx, code) = (
        game.context(),
        AssetSource::new(std::path::absolute(&source)?),
    );
    let is_searched = |path: &&std::path::PathBuf| {
        (path.extension()).is_some_and(|ending| SEARCHED.iter().any(|it| ending == *it))
    };
    let mut texts = Vec::new();
    for path in code.list("").iter().filter(is_searched) {
        texts.push(code.read_text(path)?);
    }
    if texts.is_empty() {
        return Err(format!("there is no code in {}", source.as_ref().display()).into());
    }
    for path in ctx.assets.list("").iter().filter(is_searched) {
        texts.push(ctx.assets.read_text(path)?);
    }
    Ok(ctx.locale.check_keys(texts.iter().map(String::as_str)))
}

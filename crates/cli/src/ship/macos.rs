//! Lays out a game for macOS, as an `.app`.

use super::{archive::Archive, notices};
use crate::game::Contents;
use crate::text::{escape, slug};
use anyhow::Result;

/// cpal, which plays the sound, calls functions that came with this version.
const OLDEST_MACOS: &str = "14.2";
const ICON: &str = "AppIcon.icns";

pub(super) fn pack(
    archive: &mut Archive,
    name: &str,
    version: &str,
    program: Vec<u8>,
    contents: &Contents,
    notices: &str,
) -> Result<()> {
    let app = format!("{}.app/Contents", app_name(&contents.title, name));
    let resources = format!("{app}/Resources/");
    let plist = info_plist(name, version, contents);
    archive.add(&format!("{app}/Info.plist"), plist.into())?;
    archive.add_program(&format!("{app}/MacOS/{name}"), program)?;
    if let Some(icon) = contents.read_icon()? {
        archive.add(&format!("{resources}{ICON}"), icon.icns()?)?;
    }
    // Players drag the app away from whatever came beside it.
    archive.add(&format!("{resources}{}", notices::FILE), notices.into())?;
    archive.add_files(&resources, &contents.files)
}

/// The title, as far as a folder's name can hold it. The Finder shows this.
fn app_name(title: &str, fallback: &str) -> String {
    let words = title.split(|letter: char| {
        letter.is_control() || letter.is_whitespace() || "/\\:".contains(letter)
    });
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let name: String = words.join(" ").chars().take(60).collect();
    match name.trim_matches(['.', ' ']) {
        "" => fallback.into(),
        name => name.into(),
    }
}

/// An id such as `com.studio.game` is kept. Apple allows only ASCII letters, digits, `-` and `.`.
fn bundle_id(id: &str, fallback: &str) -> String {
    let parts: Vec<_> = (id.split('.').map(slug).filter(|part| !part.is_empty())).collect();
    match &parts[..] {
        [] => format!("njin.{}", slug(fallback)),
        [only] => format!("njin.{only}"),
        _ => parts.join("."),
    }
}

fn info_plist(name: &str, version: &str, contents: &Contents) -> String {
    // Apple takes only the numbers of `1.2.0-beta`.
    let version = version.split(['-', '+']).next().unwrap_or(version);
    let id = bundle_id(&contents.id, name);
    let icon = contents.icon.as_ref().map(|_| ("CFBundleIconFile", ICON));
    let texts = [
        ("CFBundleInfoDictionaryVersion", "6.0"),
        ("CFBundlePackageType", "APPL"),
        ("CFBundleName", &contents.title),
        ("CFBundleDisplayName", &contents.title),
        ("CFBundleIdentifier", &id),
        ("CFBundleExecutable", name),
        ("CFBundleVersion", version),
        ("CFBundleShortVersionString", version),
        ("LSApplicationCategoryType", "public.app-category.games"),
        ("LSMinimumSystemVersion", OLDEST_MACOS),
    ];
    let entries: String = (texts.into_iter().chain(icon))
        .map(|(key, text)| format!("  <key>{key}</key><string>{}</string>\n", escape(text)))
        .collect();
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
{entries}  <key>NSHighResolutionCapable</key><true/>
</dict>
</plist>
"#
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::{list, tests::folder_with};
    use crate::ship::archive::tests::unzipped;

    #[test]
    fn the_app_holds_the_program_its_files_and_a_title_that_stays_text() {
        let root = folder_with(&[("assets/hero.png", "hero")]);
        let icon = root.path().join("icon.png");
        std::fs::write(&icon, crate::icon::tests::two_pixels().png).unwrap();
        let contents = Contents {
            title: "../\"R&D\": <2>".into(),
            id: "R&D two".into(),
            icon: Some(icon),
            files: list(root.path(), &["assets".into()], &[]).unwrap(),
        };
        let (mut archive, program) = (Archive::default(), b"program".to_vec());
        pack(&mut archive, "rd", "1.2.0-beta", program, &contents, "MIT").unwrap();

        let files = unzipped(&archive);
        let file = |name| &files[&format!("\"R&D\" <2>.app/Contents/{name}")];
        assert_eq!(*file("MacOS/rd"), (0o755, b"program".into()));
        assert_eq!(*file("Resources/assets/hero.png"), (0o644, b"hero".into()));
        assert_eq!(file("Resources/LICENSES.txt").1, b"MIT");
        assert!(file("Resources/AppIcon.icns").1.starts_with(b"icns"));
        let plist = std::str::from_utf8(&file("Info.plist").1).unwrap();
        for (key, text) in [
            ("CFBundleName", "../&quot;R&amp;D&quot;: &lt;2&gt;"),
            ("CFBundleIdentifier", "njin.r-d-two"),
            ("CFBundleExecutable", "rd"),
            ("CFBundleVersion", "1.2.0"),
            ("CFBundleIconFile", "AppIcon.icns"),
            ("LSMinimumSystemVersion", "14.2"),
        ] {
            let entry = format!("<key>{key}</key><string>{text}</string>");
            assert!(plist.contains(&entry), "{plist}");
        }
    }

    #[test]
    fn a_title_or_id_with_nothing_usable_gives_way_to_the_programs_name() {
        assert_eq!(app_name("../..", "game"), "game");
        assert_eq!(bundle_id("冒险", "my_game"), "njin.my-game");
        assert_eq!(bundle_id("com.studio.game", "game"), "com.studio.game");
    }
}

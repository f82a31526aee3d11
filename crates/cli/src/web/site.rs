//! Puts a web build together: the page, the program, and the game's files in packs.

use super::bindings::WASM_FILE;
use crate::game::Contents;
use crate::text::{escape, fill};
use anyhow::{Context, Result};
use serde::Serialize;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

const PAGE: &str = include_str!("../../web/index.html");
const SCRIPT: &str = include_str!("../../web/njin.js");
/// A pack grows past this only to hold a single larger file.
const PACK_SIZE: usize = 64_000_000;

/// The bytes at each address.
pub(crate) type Files = BTreeMap<String, Vec<u8>>;

pub(crate) struct Site {
    pub(crate) version: String,
    pub(crate) files: Files,
}

/// What `njin.js` reads from the page.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Manifest {
    version: String,
    wasm_size: usize,
    packs: Vec<Pack>,
    reload: bool,
}

#[derive(Hash, Serialize)]
struct Pack {
    url: String,
    /// Each file's path and length, in the order of their bytes.
    files: Vec<(String, usize)>,
}

/// Adds the page and the game's files to the output of wasm-bindgen.
pub(crate) fn assemble(mut files: Files, contents: &Contents, reload: bool) -> Result<Site> {
    let packs = pack(&contents.files, PACK_SIZE, &mut files)?;
    let mut hasher = DefaultHasher::new();
    (&files, &packs).hash(&mut hasher);
    let manifest = Manifest {
        version: format!("{:016x}", hasher.finish()),
        wasm_size: files.get(WASM_FILE).map_or(0, Vec::len),
        packs,
        reload,
    };
    if let Some(icon) = contents.read_icon()? {
        files.insert("icon.png".into(), icon.png);
    }
    Ok(with_page(files, &contents.title, manifest))
}

/// A page with no game, to show the errors of the first build.
pub(crate) fn placeholder(title: &str) -> Site {
    let manifest = Manifest {
        reload: true,
        ..Manifest::default()
    };
    with_page(Files::new(), title, manifest)
}

fn pack(game_files: &crate::files::Files, limit: usize, site: &mut Files) -> Result<Vec<Pack>> {
    let mut packs = Vec::<Pack>::new();
    for (name, path) in game_files {
        let bytes =
            std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let has_room = |pack: &Pack| site[&pack.url].len() + bytes.len() <= limit;
        if !packs.last().is_some_and(has_room) {
            let url = format!("files-{}.bin", packs.len());
            let files = Vec::new();
            packs.push(Pack { url, files });
        }
        let pack = packs.last_mut().expect("there is one by now");
        pack.files.push((name.clone(), bytes.len()));
        site.entry(pack.url.clone()).or_default().extend(bytes);
    }
    Ok(packs)
}

fn with_page(mut files: Files, title: &str, manifest: Manifest) -> Site {
    let json = serde_json::to_string(&manifest).expect("it is plain data");
    let icon = match files.contains_key("icon.png") {
        true => "icon.png",
        false => "data:,",
    };
    let values = [
        ("title", &*escape(title)),
        ("icon", icon),
        // In a script element, `</script>` in a file's name would end it.
        ("manifest", &*json.replace('<', "\\u003c")),
    ];
    files.insert("index.html".into(), fill(PAGE, &values).into());
    files.insert("njin.js".into(), SCRIPT.into());
    let version = manifest.version;
    Site { version, files }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::{list, tests::folder_with};
    use serde_json::{Value, json};

    fn site(title: &str, game_files: &[(&str, &str)]) -> Site {
        let root = folder_with(game_files);
        let contents = Contents {
            title: title.into(),
            id: "id".into(),
            icon: None,
            files: list(root.path(), &[String::new()], &[]).unwrap(),
        };
        let program = Files::from([(WASM_FILE.into(), b"wasm".into())]);
        assemble(program, &contents, false).unwrap()
    }

    fn page(site: &Site) -> &str {
        std::str::from_utf8(&site.files["index.html"]).unwrap()
    }

    fn manifest(site: &Site) -> Value {
        let (_, rest) = page(site).split_once("application/json\">").unwrap();
        serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
    }

    #[test]
    fn the_manifest_describes_the_packs() {
        let site = site("A", &[("assets/a", "one"), ("njin.toml", "three")]);
        let packs = json!([{"url": "files-0.bin", "files": [["assets/a", 3], ["njin.toml", 5]]}]);
        assert_eq!(
            manifest(&site),
            json!({"version": site.version, "wasmSize": 4, "packs": packs, "reload": false})
        );
        assert_eq!(site.files["files-0.bin"], b"onethree");
        assert!(page(&site).contains("href=\"data:,\"") && !page(&site).contains("{{"));
    }

    #[test]
    fn a_game_with_no_files_has_no_pack() {
        let names: Vec<_> = site("A", &[]).files.into_keys().collect();
        assert_eq!(names, [WASM_FILE, "index.html", "njin.js"]);
    }

    #[test]
    fn a_full_pack_is_followed_by_another_and_no_file_is_split() {
        let root = folder_with(&[("a", "12"), ("b", "34"), ("c", "5"), ("d", "longer")]);
        let (files, mut site) = (list(root.path(), &["".into()], &[]).unwrap(), Files::new());
        let packs = pack(&files, 4, &mut site).unwrap();
        let bytes: Vec<_> = packs.iter().map(|pack| &site[&pack.url][..]).collect();
        assert_eq!(bytes, [&b"1234"[..], b"5", b"longer"]);
    }

    #[test]
    fn a_title_stays_text() {
        let site = site("<b>\"A\" & {{manifest}}", &[]);
        let title = "<title>&lt;b&gt;&quot;A&quot; &amp; {{manifest}}</title>";
        assert!(page(&site).contains(title));
    }

    #[cfg(unix)]
    #[test]
    fn a_file_name_cannot_end_the_script() {
        let site = site("A", &[("</script>", "")]);
        assert_eq!(manifest(&site)["packs"][0]["files"][0][0], "</script>");
    }

    #[test]
    fn the_version_follows_the_files_and_their_names() {
        let version = |name, text| site("A", &[(name, text)]).version;
        assert_eq!(version("a", "1"), version("a", "1"));
        assert_ne!(version("a", "1"), version("a", "2"));
        assert_ne!(version("a", "1"), version("b", "1"));
    }
}

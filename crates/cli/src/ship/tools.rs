//! Keeps njin's overlay and inspector out of a shipped game.

use crate::cargo::Features;
use crate::metadata::{Dependency, Package};
use crate::report;
use anyhow::{Result, bail, ensure};
use std::collections::BTreeSet;

/// The crate that the features `debug` and `egui` bring in.
const TOOLS_CRATE: &str = "njin-debug";
const OR_KEEP: &str = "To ship the tools on purpose, pass --keep-tools.";

fn is_engine(name: &str) -> bool {
    name == "njin" || name == "njin-server"
}

fn entries<'a>(package: &'a Package, feature: &str) -> &'a [String] {
    package.features.get(feature).map_or(&[], Vec::as_slice)
}

/// Follows features from package to package. An entry is an item in a feature's list.
struct Graph<'a>(&'a [&'a Package]);

impl<'a> Graph<'a> {
    /// For `dependency/feature`, the dependency's package and the feature.
    fn follow<'e>(&self, package: &Package, entry: &'e str) -> Option<(&'a Package, &'e str)> {
        let (key, feature) = entry.split_once('/')?;
        let key = key.trim_end_matches('?');
        let dependency = package.dependencies.iter().find(|it| it.key() == key)?;
        let found = self.0.iter().find(|it| it.name == dependency.name)?;
        Some((found, feature))
    }

    /// Everything that `entry` turns on, itself included, with the package of each.
    fn closure(&self, package: &'a Package, entry: &'a str) -> BTreeSet<(&'a str, &'a str)> {
        let (mut found, mut waiting) = (BTreeSet::new(), vec![(package, entry)]);
        while let Some((package, entry)) = waiting.pop() {
            if found.insert((package.name.as_str(), entry)) {
                waiting.extend(self.follow(package, entry));
                waiting.extend(entries(package, entry).iter().map(|it| (package, &**it)));
            }
        }
        found
    }

    fn has_tools(&self, package: &'a Package, entry: &'a str) -> bool {
        (self.closure(package, entry).into_iter())
            .any(|(name, feature)| is_engine(name) && matches!(feature, "debug" | "egui"))
    }

    /// What is left of the engine's `features`, such as `full`, without the tools.
    fn harmless(&self, engine: &'a Package, features: &[&'a str]) -> BTreeSet<&'a str> {
        (features.iter().flat_map(|it| self.closure(engine, it)))
            .filter(|&(name, entry)| name == engine.name && engine.features.contains_key(entry))
            .map(|(_, feature)| feature)
            .filter(|&feature| feature != "default" && !self.has_tools(engine, feature))
            .collect()
    }
}

/// Replaces the game's default features with those of them that do not bring in the tools.
///
/// A feature that names the tools itself goes whole, with what only it turns on: that is where a
/// game keeps its cheats. One that only includes such a feature keeps its other parts.
pub(super) fn leave_out(game: &Package, all: &[Package], asked: Features) -> Result<Features> {
    let all: Vec<_> = all.iter().collect();
    let graph = Graph(&all);
    for feature in &asked.named {
        ensure!(
            !graph.has_tools(game, feature),
            "the feature `{feature}` brings in njin's debug tools. {OR_KEEP}"
        );
    }
    if asked.no_default || !graph.has_tools(game, "default") {
        return Ok(asked);
    }

    let (mut named, mut dropped) = (asked.named, BTreeSet::new());
    let mut waiting: Vec<_> = entries(game, "default").iter().collect();
    while let Some(entry) = waiting.pop() {
        if !graph.has_tools(game, entry) {
            ensure!(
                !entry.starts_with("dep:"),
                "Cargo cannot keep `{entry}` while it leaves out the debug tools. In {}, move it \
                 to a feature of its own, and name that one in its place. {OR_KEEP}",
                game.manifest_path.display()
            );
            named.insert(entry.clone());
        } else if dropped.insert(entry.as_str()) {
            let parts = entries(game, entry);
            let names_tools = |part: &String| part.contains('/') && graph.has_tools(game, part);
            if let Some((engine, feature)) = graph.follow(game, entry) {
                let key = entry.strip_suffix(feature).unwrap_or_default();
                let rest = graph.harmless(engine, &[feature]).into_iter();
                named.extend(rest.map(|feature| format!("{key}{feature}")));
            } else if !parts.iter().any(names_tools) {
                waiting.extend(parts);
            }
        }
    }
    let dropped = Vec::from_iter(dropped).join(", ");
    report::status("Leaving out", format_args!("the debug features: {dropped}"));
    let no_default = true;
    Ok(Features { no_default, named })
}

/// Fails if the tools are among the crates of the build, and says how to change the manifest.
pub(super) fn check_absent(crates: &[&Package]) -> Result<()> {
    if !crates.iter().any(|it| it.name == TOOLS_CRATE) {
        return Ok(());
    }
    let graph = Graph(crates);
    let mut cures = String::new();
    for package in crates.iter().filter(|it| !is_engine(&it.name)) {
        for dependency in package.dependencies.iter().filter(|it| it.kind.is_none()) {
            cures.extend(cure(&graph, package, dependency));
        }
    }
    if cures.is_empty() {
        cures = format!("`cargo tree -e features -i {TOOLS_CRATE}` shows what asks for them.\n\n");
    }
    bail!("the game would ship with njin's debug tools. {cures}{OR_KEEP}")
}

/// How to change a dependency on the engine that always has the tools.
fn cure<'a>(graph: &Graph<'a>, package: &Package, dependency: &'a Dependency) -> Option<String> {
    let engine = (graph.0.iter()).find(|it| it.name == dependency.name && is_engine(&it.name))?;
    let default = dependency.uses_default_features.then_some("default");
    let named = dependency.features.iter().map(String::as_str);
    let features: Vec<_> = named.chain(default).collect();
    let closure: BTreeSet<_> = (features.iter().flat_map(|it| graph.closure(engine, it))).collect();
    let key = dependency.key();
    let tools: Vec<_> = (["debug", "egui"].into_iter())
        .filter(|&tool| closure.contains(&(&engine.name, tool)))
        .map(|tool| format!("{key}/{tool}"))
        .collect();
    let rest = Vec::from_iter(graph.harmless(engine, &features));
    let mut default = entries(package, "default").to_vec();
    if !default.iter().any(|feature| feature == "tools") {
        default.push("tools".into());
    }
    (!tools.is_empty()).then(|| {
        format!(
            "In {}, put them behind a feature, which `cargo run` keeps and `ship` leaves out:\n\n  \
             [dependencies]\n  \
             {key} = {{ ..., default-features = false, features = {rest:?} }}\n\n  \
             [features]\n  \
             default = {default:?}\n  \
             tools = {tools:?}\n\n\
             If the line says `workspace = true`, `default-features = false` goes in the \
             workspace's Cargo.toml. ",
            package.manifest_path.display()
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::{Value, from_value, json};

    /// A game with these features, a library of its own, and the engine with its real features.
    fn packages(features: Value, njin: Value) -> Vec<Package> {
        let manifest: toml::Table = include_str!("../../../njin/Cargo.toml").parse().unwrap();
        from_value(json!([
            {"name": "game", "features": features, "dependencies": [njin, {"name": "lib"}]},
            {"name": "lib", "features": {"dev": ["njin/egui"]}, "dependencies": [{"name": "njin"}]},
            {"name": "njin", "features": manifest["features"]},
            {"name": TOOLS_CRATE},
        ]))
        .unwrap()
    }

    /// The features that are named, or `default` if the defaults stay.
    fn shipped(features: Value) -> Result<String> {
        let all = packages(features, json!({"name": "njin"}));
        let features = leave_out(&all[0], &all, Features::default())?;
        let default = (!features.no_default).then(|| "default".to_owned());
        Ok(Vec::from_iter(features.named.into_iter().chain(default)).join(" "))
    }

    #[test]
    fn the_games_other_default_features_stay() {
        let features = json!({"default": ["tools", "music"], "tools": ["njin/debug"], "music": []});
        assert_eq!(shipped(features).unwrap(), "music");
        let nested = json!({"default": ["all"], "all": ["dev", "music"], "dev": ["lib/dev"]});
        assert_eq!(shipped(nested).unwrap(), "music");
        assert_eq!(shipped(json!({"default": ["music"]})).unwrap(), "default");
    }

    #[test]
    fn what_only_the_tools_feature_turns_on_goes_with_it() {
        let features = json!({"default": ["tools"], "tools": ["njin/egui", "cheats"]});
        assert_eq!(shipped(features).unwrap(), "");
    }

    #[test]
    fn the_rest_of_full_stays() {
        let features = shipped(json!({"default": ["njin/full"]})).unwrap();
        assert!(features.contains("njin/fx njin/level") && features.contains("njin/physics"));
        assert!(!features.contains("debug") && !features.contains("egui"));
    }

    #[test]
    fn a_default_that_cannot_be_kept_is_an_error() {
        let error = shipped(json!({"default": ["njin/debug", "dep:lib"]})).unwrap_err();
        assert!(error.to_string().contains("`dep:lib`"));
    }

    #[test]
    fn a_plain_dependency_on_njin_is_refused_with_the_lines_to_write() {
        let njin = json!({"name": "njin", "uses_default_features": true, "features": ["level"]});
        let all = packages(json!({"default": ["music"]}), njin);
        let crates: Vec<_> = all.iter().collect();
        let error = check_absent(&crates).unwrap_err().to_string();
        for line in [
            r#"default-features = false, features = ["fx", "level", "ui"] }"#,
            r#"default = ["music", "tools"]"#,
            r#"tools = ["njin/debug"]"#,
        ] {
            assert!(error.contains(line), "{error}");
        }
        check_absent(&crates[..3]).unwrap();
    }
}

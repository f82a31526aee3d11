//! Works out which program is the game, and what it is called.

use crate::cargo::{self, Features};
use crate::files::{self, Files};
use crate::icon::Icon;
use crate::metadata::{Metadata, Package, Target};
use crate::report;
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(next_help_heading = "Choosing the game")]
pub(crate) struct Selection {
    /// The package, in a workspace with several
    #[arg(short, long, value_name = "NAME")]
    package: Option<String>,
    /// The program, in a package with several
    #[arg(long, value_name = "NAME", conflicts_with = "example")]
    bin: Option<String>,
    /// An example, instead of a program
    #[arg(long, value_name = "NAME")]
    example: Option<String>,
    /// Features to turn on, separated by commas or spaces
    #[arg(short = 'F', long)]
    features: Vec<String>,
    /// Turn the package's default features off
    #[arg(long)]
    no_default_features: bool,
    /// The path of Cargo.toml
    #[arg(long, value_name = "PATH")]
    manifest_path: Option<PathBuf>,
}

impl Selection {
    pub(crate) fn features(&self) -> Features {
        let named = (self.features.iter())
            .flat_map(|list| list.split([',', ' ']))
            .filter(|feature| !feature.is_empty());
        Features {
            no_default: self.no_default_features,
            named: named.map(String::from).collect(),
        }
    }

    pub(crate) fn game(&self, triple: &str) -> Result<Game> {
        let metadata = cargo::metadata(self.manifest_path.as_deref(), triple)?;
        let (package, target) = self.choose(&metadata)?;
        Ok(Game {
            package: package.clone(),
            target: target.clone(),
            metadata,
        })
    }

    fn choose<'a>(&self, metadata: &'a Metadata) -> Result<(&'a Package, &'a Target)> {
        let packages: Vec<_> = (metadata.packages.iter())
            .filter(|package| match &self.package {
                Some(name) => {
                    package.name == *name && metadata.workspace_members.contains(&package.id)
                }
                None => metadata.workspace_default_members.contains(&package.id),
            })
            .collect();
        if let (Some(name), []) = (&self.package, &packages[..]) {
            bail!("the workspace has no package `{name}`");
        }
        let (kind, name) = match &self.example {
            Some(name) => ("example", Some(name)),
            None => ("bin", self.bin.as_ref()),
        };
        let all: Vec<_> = (packages.into_iter())
            .flat_map(|package| package.targets.iter().map(move |target| (package, target)))
            .filter(|(_, target)| target.is(kind))
            .collect();
        let mut matching = all.iter().filter(|(package, target)| {
            let wanted = name.or(package.default_run.as_ref());
            wanted.is_none_or(|name| *name == target.name)
        });
        let choices: String = (all.iter())
            .map(|(package, target)| format!("\n  -p {} --{kind} {}", package.name, target.name))
            .collect();
        match (matching.next(), matching.next(), name) {
            (Some(&only), None, _) => Ok(only),
            (Some(_), Some(_), _) => bail!("which program is the game? Pass one of:{choices}"),
            (None, _, Some(name)) if all.is_empty() => bail!("there is no {kind} `{name}`"),
            (None, _, Some(name)) => bail!("there is no {kind} `{name}`. Pass one of:{choices}"),
            (None, _, None) => bail!("there is no program here; for an example, pass --example"),
        }
    }
}

pub(crate) struct Game {
    pub(crate) metadata: Metadata,
    pub(crate) package: Package,
    pub(crate) target: Target,
}

/// All that goes to players beside the program.
pub(crate) struct Contents {
    pub(crate) title: String,
    pub(crate) id: String,
    pub(crate) icon: Option<PathBuf>,
    pub(crate) files: Files,
}

impl Contents {
    pub(crate) fn read_icon(&self) -> Result<Option<Icon>> {
        let read = |path: &PathBuf| {
            let decode = || Icon::decode(&std::fs::read(path)?);
            decode().with_context(|| format!("cannot use the icon {}", path.display()))
        };
        self.icon.as_ref().map(read).transpose()
    }
}

/// The keys of `njin.toml` that matter here. The engine checks the rest.
#[derive(Default, Deserialize)]
struct Project {
    title: Option<String>,
    id: Option<String>,
    assets: Option<String>,
    icon: Option<String>,
}

/// `[package.metadata.njin]`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Extras {
    include: Vec<String>,
    exclude: Vec<String>,
}

impl Game {
    /// Where `njin.toml` and the assets are, from the package's root: empty, or ending in `/`.
    fn folder(&self) -> String {
        let beside = self.target.src_path.parent().unwrap_or(Path::new(""));
        let has_files = beside.join("njin.toml").exists() || beside.join("assets").exists();
        match beside.strip_prefix(self.package.root()) {
            Ok(folder) if has_files && self.target.is("example") => (folder.iter())
                .map(|part| format!("{}/", part.to_string_lossy()))
                .collect(),
            _ => String::new(),
        }
    }

    /// Reads `njin.toml` and lists the files, as they are now.
    pub(crate) fn contents(&self) -> Result<Contents> {
        let (root, folder) = (self.package.root(), self.folder());
        let mut wanted = Vec::new();
        let project_file = format!("{folder}njin.toml");
        let path = root.join(&project_file);
        let mut project = Project::default();
        if path.exists() {
            let read = || anyhow::Ok(toml::from_str(&std::fs::read_to_string(&path)?)?);
            project = read().with_context(|| format!("cannot read {}", path.display()))?;
            wanted.push(project_file);
        }

        let assets = files::inside(&folder, project.assets.as_deref().unwrap_or("assets"))
            .with_context(|| format!("{}: assets", path.display()))?;
        if project.assets.is_some() || root.join(&assets).symlink_metadata().is_ok() {
            wanted.push(assets.clone());
        }
        let manifest = self.package.manifest_path.display();
        let in_manifest = || format!("{manifest}: [package.metadata.njin]");
        let extras = Option::<Extras>::deserialize(&self.package.metadata["njin"]);
        let extras = extras.with_context(in_manifest)?.unwrap_or_default();
        let tidy = |paths: &[String]| -> Result<Vec<_>> {
            paths.iter().map(|path| files::inside("", path)).collect()
        };
        wanted.extend(tidy(&extras.include).with_context(in_manifest)?);
        let excluded = tidy(&extras.exclude).with_context(in_manifest)?;
        if let Some(path) = (excluded.iter()).find(|it| root.join(it).symlink_metadata().is_err()) {
            bail!(
                "{}: there is no `{path}` to exclude. Name a file or a folder from the package's \
                 root, with no wildcards",
                in_manifest()
            );
        }
        // `cargo run` finds these through the working directory, and players would not.
        let above = ["njin.toml", "assets"].map(|name| self.metadata.workspace_root.join(name));
        if let Some(found) = above.iter().find(|it| wanted.is_empty() && it.exists()) {
            bail!(
                "{} is outside the game's package, so it would not be packed. Move it or link to \
                 it in {}. If the game needs no files, make an empty folder `assets` there",
                found.display(),
                root.display()
            );
        }

        let icon = project.icon.map(|icon| {
            let icon = files::inside(&format!("{assets}/"), &icon)?;
            ensure!(root.join(&icon).is_file(), "there is no file {icon}");
            Ok(root.join(icon))
        });
        let icon = icon.transpose();
        Ok(Contents {
            icon: icon.with_context(|| format!("{}: icon", path.display()))?,
            files: files::list(root, &wanted, &excluded)?,
            title: project.title.unwrap_or_else(|| self.target.name.clone()),
            id: project.id.unwrap_or_else(|| self.target.name.clone()),
        })
    }

    /// Warns of files that players would lack, and of files that they may not be meant to get.
    pub(crate) fn warn_about(&self, files: &Files, sources: &[PathBuf]) {
        let root = self.package.root();
        for path in files::named_in_code_only(root, sources, files) {
            report::warning(format_args!(
                "the code names `{path}`, which is not packed. If players need it, add to \
                 Cargo.toml:\n\n  [package.metadata.njin]\n  include = [{path:?}]\n"
            ));
        }
        let outside = files::linked_from_outside(&self.metadata.workspace_root, files);
        if let Some((name, real)) = outside.first() {
            report::warning(format_args!(
                "links bring in files from outside the project ({}), such as {name} from {}",
                outside.len(),
                real.display()
            ));
        }
    }
}

//! What was spawned, and from which versions of the files.

use super::document::Document;
use super::library::Library;
use super::tree::Tree;
use njin_app::{Assets, SceneId};
use njin_core::Result;
use njin_ecs::Entity;
use std::{any::TypeId, path::Path, rc::Rc, slice};

/// What to spawn.
#[derive(Clone)]
pub(super) enum Template {
    Scene(Rc<Document>),
    Prefab(String),
    /// A prefab with overrides, from [`Prepared`](crate::Prepared).
    Entry(Rc<Document>),
}

impl Template {
    /// Adds the prefabs that it uses to `library`.
    pub(super) fn load_prefabs(&self, assets: &mut Assets, library: &mut Library) -> Result {
        match self {
            Self::Scene(scene) => library.load_for_scene(assets, scene),
            Self::Prefab(name) => library.load_prefab(assets, name),
            Self::Entry(entry) => library.load_for_entry(assets, entry),
        }
    }

    pub(super) fn tree<'a>(&'a self, library: &'a Library) -> Result<Tree<'a>> {
        let file = match self {
            Self::Scene(scene) => return Tree::new(library, scene, &scene.root.children),
            Self::Prefab(name) => library.get(name),
            Self::Entry(entry) => entry,
        };
        Tree::new(library, file, slice::from_ref(&file.root))
    }

    pub(super) fn scene(&self) -> Option<&Rc<Document>> {
        match self {
            Self::Scene(scene) => Some(scene),
            _ => None,
        }
    }
}

/// What a scene or one use of a prefab spawned. It is not a component, since that would make the
/// order of queries differ between debug and release builds.
#[derive(Clone)]
pub(super) struct Instance {
    pub(super) template: Template,
    pub(super) library: Library,
    /// One for each node of the tree.
    pub(super) entities: Vec<Entity>,
    /// The root's components that code has set in place of the file's.
    pub(super) given_in_code: Vec<TypeId>,
    pub(super) scene: SceneId,
}

impl Instance {
    pub(super) fn new(template: Template, library: Library, entities: Vec<Entity>) -> Self {
        Self {
            template,
            library,
            entities,
            given_in_code: Vec::new(),
            scene: SceneId::NONE,
        }
    }

    /// An instance whose entities are all dead, to compare a new version with.
    pub(super) fn without_entities(assets: &mut Assets, template: Template) -> Result<Self> {
        let mut library = Library::default();
        template.load_prefabs(assets, &mut library)?;
        let entities = vec![Entity::PLACEHOLDER; template.tree(&library)?.nodes.len()];
        Ok(Self::new(template, library, entities))
    }

    pub(super) fn tree(&self) -> Result<Tree<'_>> {
        self.template.tree(&self.library)
    }

    pub(super) fn is_scene(&self, file: &Path) -> bool {
        (self.template.scene()).is_some_and(|scene| scene.file == file)
    }
}

//! Replaces `catalog` when the feature `fluent` is off.

use crate::{Arg, message::Piece};
use njin_core::Result;
use std::{borrow::Cow, fmt};

pub(crate) const ENGINE_WORDS: [(&str, &str); 0] = [];

pub(crate) enum File {}

impl File {
    pub(crate) fn parse(name: &str, _: &str) -> Result<Self> {
        Err(format!("{name}: this build reads no Fluent files; turn on njin's feature `ui`").into())
    }
}

pub(crate) enum Catalog {}

impl Catalog {
    pub(crate) fn new(_: &str, _: &[Vec<&File>]) -> Result<Self> {
        Err("this build has no languages".into())
    }

    pub(crate) fn has(&self, _: &str) -> bool {
        match *self {}
    }

    pub(crate) fn keys(&self) -> Vec<String> {
        match *self {}
    }

    pub(crate) fn references(&self) -> Vec<String> {
        match *self {}
    }

    pub(crate) fn write(
        &self,
        _: &str,
        _: &[(Cow<str>, Arg)],
        _: &mut dyn FnMut(Piece) -> fmt::Result,
    ) -> Result<Option<String>, fmt::Error> {
        match *self {}
    }
}

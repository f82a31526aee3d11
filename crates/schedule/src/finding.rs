use crate::Phase;
use std::fmt;

/// A mistake in how modules were put together. The schedule logs it once and carries on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finding {
    /// A second module of this name was skipped, its setup uncalled.
    #[non_exhaustive]
    DuplicateModule {
        /// The name they share.
        module: String,
    },
    /// An `after` or `before` named nothing in its own module, phase and place by a stage, and was ignored.
    #[non_exhaustive]
    IgnoredConstraint {
        /// The module of the constrained system.
        module: String,
        /// Its phase.
        phase: Phase,
        /// Its name.
        system: String,
        /// What the constraint named.
        target: String,
    },
    /// Constraints contradict each other. The systems involved, and those that wait for them, run
    /// after the rest of their module, in the order added. Cycles that share a system are one finding.
    #[non_exhaustive]
    Cycle {
        /// The module of the systems.
        module: String,
        /// Their phase.
        phase: Phase,
        /// Each must run before the next, and the last before the first.
        path: Vec<String>,
    },
}

impl Finding {
    pub(crate) fn log(&self) {
        match self {
            Self::Cycle { .. } => tracing::error!("{self}"),
            _ => tracing::warn!("{self}"),
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::DuplicateModule { module } => {
                write!(
                    f,
                    "module `{module}` is already registered; skipping the second"
                )
            }
            Self::IgnoredConstraint {
                module,
                phase,
                system,
                target,
            } => write!(
                f,
                "`{system}` is ordered against `{target}`, which is not in {phase} of module \
                 `{module}`, or is placed by another stage; ignoring the constraint"
            ),
            Self::Cycle {
                module,
                phase,
                path,
            } => {
                write!(f, "ordering cycle in {phase} of module `{module}`: ")?;
                for system in path {
                    write!(f, "{system} -> ")?;
                }
                f.write_str(path.first().map_or("", String::as_str))
            }
        }
    }
}

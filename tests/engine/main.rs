//! Whole-engine tests, through `njin` alone.

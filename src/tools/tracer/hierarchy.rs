//! Finds the nearest triangle along a ray. The `bvh` crate builds the tree. It shares our nalgebra,
//! where `obvhs` and `parry3d` would each bring another vector library.

use std::sync::OnceLock;

use bvh::aabb::{Aabb, Bounded};
use bvh::bounding_hierarchy::{BHShape, BoundingHierarchy};
use bvh::bvh::{Bvh, BvhNode};

use super::triangle::{Hit, Ray, Triangle};

/// A ray that leaves a surface must not find that surface again, through rounding, at its start.
const SHORTEST_STEP: f32 = 1e-4;

/// Triangles under a tree of boxes, each round all that is below it. A ray that misses a box is
/// spared everything in it.
pub struct Hierarchy {
    triangles: Vec<Triangle>,
    /// A large tree takes seconds to build, which the window must not wait for.
    tree: OnceLock<Bvh<f32, 3>>,
}

impl Hierarchy {
    pub fn new(triangles: Vec<Triangle>) -> Self {
        let tree = OnceLock::new();
        Self { triangles, tree }
    }

    /// Builds the tree on all cores, if that has not been done.
    pub fn build(&self) -> &Bvh<f32, 3> {
        self.tree.get_or_init(|| {
            let mut boxes = Vec::from_iter(self.triangles.iter().map(TriangleBox::round));
            Bvh::build_par(&mut boxes)
        })
    }

    /// The nearest hit that `counts`.
    pub fn nearest(&self, ray: Ray, counts: impl Fn(&Hit) -> bool) -> Option<Hit<'_>> {
        let mut search = Search {
            nodes: &self.build().nodes,
            triangles: &self.triangles,
            ray,
            reciprocal: <[f32; 3]>::from(ray.direction).map(f32::recip),
            counts,
            nearest: None,
            reach: f32::INFINITY,
        };
        if !self.triangles.is_empty() {
            search.visit(0);
        }
        search.nearest
    }
}

struct Search<'a, Filter> {
    nodes: &'a [BvhNode<f32, 3>],
    triangles: &'a [Triangle],
    ray: Ray,
    /// One over each component of the ray's direction.
    reciprocal: [f32; 3],
    counts: Filter,
    nearest: Option<Hit<'a>>,
    /// The distance of `nearest`. Nothing beyond it matters.
    reach: f32,
}

impl<Filter: Fn(&Hit) -> bool> Search<'_, Filter> {
    fn visit(&mut self, node: usize) {
        match &self.nodes[node] {
            BvhNode::Leaf { shape_index, .. } => {
                if let Some(hit) = self.triangles[*shape_index].hit(self.ray)
                    && (SHORTEST_STEP..self.reach).contains(&hit.distance)
                    && (self.counts)(&hit)
                {
                    self.reach = hit.distance;
                    self.nearest = Some(hit);
                }
            }
            BvhNode::Node {
                child_l_index,
                child_l_aabb,
                child_r_index,
                child_r_aabb,
                ..
            } => {
                let left = (self.distance_to(child_l_aabb), *child_l_index);
                let right = (self.distance_to(child_r_aabb), *child_r_index);
                // A hit in the nearer box often rules out the other one.
                let (first, second) = if left.0 <= right.0 {
                    (left, right)
                } else {
                    (right, left)
                };
                if first.0 < self.reach {
                    self.visit(first.1);
                }
                if second.0 < self.reach {
                    self.visit(second.1);
                }
            }
        }
    }

    /// The ray is in a box while it is between all three pairs of its planes. A miss is infinitely
    /// far.
    fn distance_to(&self, bounds: &Aabb<f32, 3>) -> f32 {
        let origin: [f32; 3] = self.ray.origin.into();
        let (low, high) = (&bounds.min.coords.data.0[0], &bounds.max.coords.data.0[0]);
        let (mut enters, mut leaves) = (0.0, f32::INFINITY);
        for axis in 0..3 {
            let to_low = (low[axis] - origin[axis]) * self.reciprocal[axis];
            let to_high = (high[axis] - origin[axis]) * self.reciprocal[axis];
            enters = to_low.min(to_high).max(enters);
            leaves = to_low.max(to_high).min(leaves);
        }
        if enters <= leaves {
            enters
        } else {
            f32::INFINITY
        }
    }
}

/// A triangle as the `bvh` crate wants it.
struct TriangleBox {
    bounds: Aabb<f32, 3>,
    node: usize,
}

impl TriangleBox {
    /// The crate divides by the areas of boxes, so none may be zero or overflow.
    fn round(triangle: &Triangle) -> Self {
        let mut bounds = Aabb::empty();
        for corner in triangle.positions {
            let corner = <[f32; 3]>::from(corner).map(|x| x.clamp(-1e9, 1e9));
            for margin in [-1e-5, 1e-5] {
                bounds.grow_mut(&corner.map(|x| x + margin * (1.0 + x.abs())).into());
            }
        }
        Self { bounds, node: 0 }
    }
}

impl Bounded<f32, 3> for TriangleBox {
    fn aabb(&self) -> Aabb<f32, 3> {
        self.bounds
    }
}

impl BHShape<f32, 3> for TriangleBox {
    fn set_bh_node_index(&mut self, node: usize) {
        self.node = node;
    }

    fn bh_node_index(&self) -> usize {
        self.node
    }
}

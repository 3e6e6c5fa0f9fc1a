//! What a smooth surface does to a ray.
//!
//! `incident` points from the eye to the surface, and `normal` is a unit vector that points out
//! of it. `eta` is the index of refraction outside over the index inside: 1 / 1.5 from air into
//! glass.

use super::vector::Vec3;

/// The mirrored ray, R = I − 2 (N·I) N, like GLSL's `reflect`. It is as long as `incident`.
///
/// (N·I) N is the part of the ray that heads into the surface. Taking it away once leaves a ray
/// that slides along the surface; taking it away twice sends it back out.
///
/// ```
/// use envbump::math::{Vec3, reflect};
///
/// assert_eq!(reflect(Vec3::new(1.0, -2.0, 0.0), Vec3::Y), Vec3::new(1.0, 2.0, 0.0));
/// ```
pub fn reflect(incident: Vec3, normal: Vec3) -> Vec3 {
    incident - 2.0 * normal.dot(incident) * normal
}

/// The ray that enters the surface, for a **unit** `incident`. `None` means total internal
/// reflection, where Cg and GLSL return the zero vector.
///
/// # Derivation
///
/// The part of I along the surface is I + cos θᵢ N, of length sin θᵢ. Snell's law,
/// sin θₜ = η sin θᵢ, scales that part by η. The rest of a unit vector, cos θₜ, goes down the
/// normal:
///
/// ```text
/// T = η (I + cos θᵢ N) − cos θₜ N = η I + (η cos θᵢ − cos θₜ) N
/// ```
///
/// ```
/// use envbump::math::{Vec3, refract};
///
/// let incident = Vec3::new(0.8, -0.6, 0.0);
/// let bent = refract(incident, Vec3::Y, 0.75).unwrap();
/// assert!((bent - Vec3::new(0.6, -0.8, 0.0)).length() < 1e-6);
/// assert_eq!(refract(incident, Vec3::Y, 1.5), None);
/// ```
#[doc(alias("etaRatio"))]
pub fn refract(incident: Vec3, normal: Vec3, eta: f32) -> Option<Vec3> {
    let cos_incident = -incident.dot(normal);
    let cos_refracted = cos_refracted(cos_incident, eta)?;
    Some(eta * incident + (eta * cos_incident - cos_refracted) * normal)
}

/// The share of unpolarised light that is reflected, by Fresnel's equations. `cos_incident` is
/// −I·N, from 0 to 1.
///
/// Light polarised across the plane of the rays (s), and light polarised within it (p), are
/// reflected with different amplitudes. Energy is the square of amplitude, and unpolarised light is
/// half of each kind.
///
/// ```
/// use envbump::math::fresnel;
///
/// // Glass reflects 4% head-on, and everything at a grazing angle.
/// assert!((fresnel(1.0, 1.0 / 1.5) - 0.04).abs() < 1e-6);
/// assert_eq!(fresnel(0.0, 1.0 / 1.5), 1.0);
/// ```
pub fn fresnel(cos_incident: f32, eta: f32) -> f32 {
    let Some(cos_refracted) = cos_refracted(cos_incident, eta) else {
        return 1.0;
    };
    let r_s = amplitude(eta * cos_incident, cos_refracted);
    let r_p = amplitude(eta * cos_refracted, cos_incident);
    f32::min((r_s * r_s + r_p * r_p) / 2.0, 1.0)
}

/// The form that both of Fresnel's amplitudes have. The divisor is kept away from zero.
fn amplitude(a: f32, b: f32) -> f32 {
    (a - b) / f32::max(a + b, f32::MIN_POSITIVE)
}

/// Snell's law for cosines: cos² θₜ = 1 − η² (1 − cos² θᵢ), if there is such an angle.
#[rustfmt::skip]
fn cos_refracted(cos_incident: f32, eta: f32) -> Option<f32> {
    let squared = 1.0 - eta * eta * (1.0 - cos_incident * cos_incident);
    if squared > 0.0 { Some(squared.sqrt()) } else { None }
}

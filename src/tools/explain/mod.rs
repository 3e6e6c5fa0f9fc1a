//! Why a vertex or a pixel has its colour: each step worked out on the CPU by `math`, beside the
//! value that the real shader gives it.

mod corrected;
mod faithful;
mod raster;
mod shading;
mod textures;
mod trace;
mod twins;

use anyhow::{Context, Result, ensure};
use envbump::math::{Vec3, to_window};

pub use raster::SurfacePoint;
use raster::{Object, Rasteriser};
use textures::Textures;
use trace::Trace;
pub use trace::{Lookup, Step};

use crate::scene::{BACKGROUND, Scene, Size};
use crate::tools::assets::Assets;
use crate::tools::render::{Renderer, Spot};

/// Where GPUs put four samples in a pixel.
const SAMPLES: [[f32; 2]; 4] = [
    [0.375, 0.125],
    [0.875, 0.375],
    [0.125, 0.625],
    [0.625, 0.875],
];

pub struct Explanation {
    pub title: String,
    pub steps: Vec<Step>,
    /// The cube-map lookups among the steps.
    pub lookups: Vec<Lookup>,
    /// For a pixel, the point of the object that it shows. The background has none.
    pub point: Option<SurfacePoint>,
}

impl Explanation {
    /// The value of a step, if there is one of this name with three numbers.
    pub fn vector(&self, name: &str) -> Option<Vec3> {
        let step = self.steps.iter().find(|step| step.name == name)?;
        <[f32; 3]>::try_from(&step.value[..]).ok().map(Vec3::from)
    }
}

/// Explains frames of one scene and size.
pub struct Explainer<'a> {
    scene: Scene,
    size: Size,
    assets: &'a Assets,
    textures: Textures<'a>,
    shading: shading::Shading,
    gpu: &'a Renderer,
}

impl<'a> Explainer<'a> {
    /// Edges and debugging views have nothing to explain, so the shaded picture is meant.
    pub fn new(scene: &Scene, size: Size, gpu: &'a Renderer) -> Result<Self> {
        let mut scene = scene.clone();
        scene.switches.wireframe = false;
        let assets = &gpu.assets.data;
        Ok(Self {
            shading: twins::of(&scene)?,
            textures: Textures::new(&scene, gpu),
            gpu,
            scene,
            size,
            assets,
        })
    }

    /// Vertices count from 0, through all the parts of a model.
    pub fn vertex(&self, number: usize) -> Result<Explanation> {
        let counts = || {
            self.assets
                .surface
                .parts
                .iter()
                .map(|part| part.mesh.positions.len())
        };
        let (part, vertex) = counts()
            .enumerate()
            .flat_map(|(part, count)| (0..count).map(move |vertex| (part, vertex)))
            .nth(number)
            .with_context(|| {
                format!(
                    "--vertex {number}: the mesh's vertices are 0 to {}",
                    counts().sum::<usize>() - 1
                )
            })?;
        let mut trace = self.at_vertex(Object::Part(part), vertex);
        self.shade(&mut trace, Object::Part(part));

        // A GPU filters textures with few bits, so it is only asked about what comes before them.
        let before_textures = trace.steps_before_textures();
        self.ask_gpu(
            &mut trace.steps[..before_textures],
            Spot::Vertex { part, vertex },
        )?;
        Ok(Explanation {
            title: format!("Vertex {number}"),
            steps: trace.steps,
            lookups: trace.lookups,
            point: None,
        })
    }

    pub fn pixel(&self, [x, y]: [u32; 2]) -> Result<Explanation> {
        let Size { width, height } = self.size;
        ensure!(
            x < width && y < height,
            "--pixel {x},{y} is outside the picture of {}",
            self.size
        );
        let raster = Rasteriser::new(&self.scene, self.assets, self.size);
        let hit_at = |[right, down]: [f32; 2]| raster.nearest([x as f32 + right, y as f32 + down]);
        let centre = [x as f32 + 0.5, y as f32 + 0.5];
        let hit = hit_at([0.5, 0.5]);
        let mut trace = self.at_pixel(&raster, hit, centre);

        let point = hit.filter(|point| point.object != Object::Sky);
        if point.is_some() {
            self.ask_gpu(&mut trace.steps, Spot::Pixel([x, y]))?;
        }
        let rendered = self.gpu.draw_shaded(&self.scene, self.size)?;
        let samples = SAMPLES.map(|sample| {
            if rendered.is_multisampled() {
                hit_at(sample)
            } else {
                hit
            }
        });
        if samples.iter().any(|sample| {
            sample.map(|point| point.triangle_id()) != hit.map(|point| point.triangle_id())
        }) {
            trace.average(
                samples.map(|sample| self.at_pixel(&raster, sample, centre).vector("colour")),
            );
        }
        let rendered = rendered.read()?.get_pixel(x, y).0.map(f32::from);
        trace
            .steps
            .last_mut()
            .into_iter()
            .for_each(|colour| colour.gpu = Some(rendered.into()));

        let shows = point.map_or("the background, not the object".into(), |point| {
            format!("triangle {}", point.triangle)
        });
        Ok(Explanation {
            title: format!("Pixel {x},{y} shows {shows}"),
            steps: trace.steps,
            lookups: trace.lookups,
            point,
        })
    }

    /// A point that is fixed on the object, wherever it is now. The GPU is not asked.
    pub fn point(&self, point: SurfacePoint) -> Explanation {
        let raster = Rasteriser::new(&self.scene, self.assets, self.size);
        let Vec3 { x, y, .. } = self.to_window(raster.clip_position(point));
        let trace = self.at_pixel(&raster, Some(point), [x, y]);
        Explanation {
            title: format!(
                "The same point of triangle {}; click again for the GPU's values",
                point.triangle
            ),
            steps: trace.steps,
            lookups: trace.lookups,
            point: Some(point),
        }
    }

    fn to_window(&self, clip: [f32; 4]) -> Vec3 {
        to_window(clip, self.size.width as f32, self.size.height as f32)
    }

    fn uniforms(&self) -> shading::Uniforms<'_> {
        shading::Uniforms {
            scene: &self.scene,
            eye: self.scene.camera(self.size).eye,
            model: self.scene.model(),
        }
    }

    fn shading_of(&self, object: Object) -> shading::Shading {
        if object == Object::Sky {
            shading::SKY
        } else {
            self.shading
        }
    }

    /// Runs the vertex stage.
    fn at_vertex(&self, object: Object, vertex: usize) -> Trace {
        let (mesh, mut trace) = (object.mesh(self.assets), Trace::default());
        let position = Vec3::from(mesh.positions[vertex]);
        trace.put("position_object", "p, from the mesh", position);
        trace.put(
            "position_clip",
            "projection · view · model · (p, 1)",
            object.to_clip(&self.scene, self.size)(position),
        );
        (self.shading_of(object).vertex)(&mut trace, &self.uniforms(), mesh, vertex);
        trace
    }

    /// Runs the fragment stage on a trace of the vertex stage.
    fn shade(&self, trace: &mut Trace, object: Object) {
        let window = self.to_window(trace.numbers("position_clip"));
        trace.put_after(
            "position_clip",
            "position_window",
            "clip.xyz / clip.w, stretched to pixels from the top left, and depth",
            window,
        );
        (self.shading_of(object).fragment)(
            trace,
            &self.uniforms(),
            &self.textures.of(object.part()),
        );
    }

    /// Shades the triangle of `hit` at a place in the window, after the rest of its 2×2 block, from
    /// which the mip levels come.
    fn at_pixel(&self, raster: &Rasteriser, hit: Option<SurfacePoint>, place: [f32; 2]) -> Trace {
        let Some(hit) = hit else {
            let mut trace = Trace::default();
            trace.finish("the background parameter", self.scene.vector(&BACKGROUND));
            return trace;
        };
        let vertices = hit.object.mesh(self.assets).triangles[hit.triangle];
        let corners = vertices.map(|vertex| self.at_vertex(hit.object, vertex as usize));
        let shade_at = |place, block| {
            let mut trace = Trace::blend(&corners, vertices, raster.weights(hit, place), block);
            self.shade(&mut trace, hit.object);
            trace
        };
        let [left, top] = place.map(|at| (at / 2.0).floor() * 2.0 + 0.5);
        let block = [
            [left, top],
            [left + 1.0, top],
            [left, top + 1.0],
            [left + 1.0, top + 1.0],
        ];
        let block = block.map(|place| shade_at(place, None).fetches);
        shade_at(
            place,
            Some(trace::Block {
                fetches: block,
                own: [place[0] - left > 0.5, place[1] - top > 0.5],
            }),
        )
    }

    fn ask_gpu(&self, steps: &mut [Step], spot: Spot) -> Result<()> {
        let variable = |step: &Step| match step.name {
            "position_object" => "position",
            "normal_object" => "normal",
            "position_clip" => "gl_Position",
            // The finished colour is read from the real frame.
            "colour" => "",
            name => name,
        };
        let variables: Vec<_> = steps.iter().map(variable).collect();
        for (step, value) in steps.iter_mut().zip(self.gpu.read_variables(
            &self.scene,
            self.size,
            spot,
            &variables,
        )?) {
            step.gpu = value.map(|value| value[..step.value.len()].to_vec());
        }
        Ok(())
    }
}

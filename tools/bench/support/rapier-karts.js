// Our kart scenes rebuilt in Rapier, to time it on the same work.

import RAPIER from "@dimforge/rapier2d-simd-compat";

/** @import { ResolvedScene } from "../../../wasm/description.js" */
/** @typedef {ResolvedScene["bodies"][number]} Body */
/** @typedef {Record<"wheelbase" | "steering_limit" | "lateral_grip" | "yaw_response" | "brake_deceleration", number>} KartSettings */
/** @typedef {{ rigid: RAPIER.RigidBody, body: Body, settings: KartSettings, start: RAPIER.Vector }} Kart */

await RAPIER.init();

const AT_REST = { x: 0, y: 0 };

/**
 * @param {RAPIER.World} world
 * @param {ResolvedScene} scene
 * @param {RAPIER.Vector} origin
 * @returns {Kart[]}
 */
function addCopy(world, scene, origin) {
  const { friction, restitution } = scene.bodies[0];
  for (const ring of [scene.boundary, ...scene.holes]) {
    const wall = RAPIER.ColliderDesc.polyline(Float32Array.from([...ring, ring[0]].flat()));
    world.createCollider(
      wall.setTranslation(origin.x, origin.y).setFriction(friction).setRestitution(restitution),
    );
  }
  return scene.bodies.map((body) => {
    const description = RAPIER.RigidBodyDesc.dynamic()
      .setLinearDamping(body.drag)
      .setAngularDamping(body.angular_drag);
    const rigid = world.createRigidBody(description.setCanSleep(false));
    const ball = RAPIER.ColliderDesc.ball(body.bounding_radius).setMass(body.mass);
    world.createCollider(ball.setFriction(friction).setRestitution(restitution), rigid);
    const start = { x: origin.x + body.position[0], y: origin.y + body.position[1] };
    return {
      rigid,
      body,
      start,
      settings: /** @type {KartSettings} */ (/** @type {unknown} */ (body.actuator)),
    };
  });
}

/**
 * The kart's rule, applied once a frame where our engine applies it every substep.
 * @param {Kart} kart
 * @param {Float32Array} actions
 * @param {number} first Its first channel.
 * @param {number} dt
 */
function drive({ rigid, body, settings }, actions, first, dt) {
  const angle = rigid.rotation();
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  const { x, y } = rigid.linvel();
  const speed = x * cos + y * sin;
  const mostBraking = actions[first + 2] * settings.brake_deceleration * dt;
  const braking = Math.max(-mostBraking, Math.min(speed, mostBraking));
  const forward = speed + (actions[first] * body.thrust * dt) / body.mass - braking;
  const sideways = (y * cos - x * sin) * Math.exp(-settings.lateral_grip * dt);
  rigid.setLinvel({ x: forward * cos - sideways * sin, y: forward * sin + sideways * cos }, false);
  const wanted =
    (speed * Math.tan(actions[first + 1] * settings.steering_limit)) / settings.wheelbase;
  rigid.setAngvel(
    wanted + (rigid.angvel() - wanted) * Math.exp(-settings.yaw_response * dt),
    false,
  );
}

export class RapierKarts {
  /**
   * @param {ResolvedScene} scene Karts and walls only.
   * @param {number} copies
   * @param {number} copiesPerWorld Tiled apart in one Rapier world.
   */
  constructor(scene, copies, copiesPerWorld) {
    this.dt = scene.physics.dt;
    this.worlds = Array.from({ length: copies / copiesPerWorld }, () => new RAPIER.World(AT_REST));
    for (const world of this.worlds) {
      world.timestep = this.dt;
      // Rapier's solver iterations are substeps. It looks for contacts only once a frame.
      world.numSolverIterations = scene.physics.substeps;
    }
    const columns = Math.ceil(Math.sqrt(copiesPerWorld));
    this.karts = Array.from({ length: copies }, (_, copy) => {
      const tile = copy % copiesPerWorld;
      const origin = {
        x: (tile % columns) * (scene.size[0] + 4),
        y: Math.floor(tile / columns) * (scene.size[1] + 4),
      };
      return addCopy(this.worlds[Math.floor(copy / copiesPerWorld)], scene, origin);
    }).flat();
  }

  /** By setting each body, which is far quicker than restoring a snapshot. */
  reset() {
    for (const { rigid, body, start } of this.karts) {
      rigid.setTranslation(start, false);
      rigid.setRotation(body.angle, false);
      rigid.setLinvel(AT_REST, false);
      rigid.setAngvel(0, false);
    }
  }

  /**
   * @param {Float32Array} actions
   * @param {number} frames
   */
  step(actions, frames) {
    for (let frame = 0; frame < frames; frame++) {
      for (let i = 0; i < this.karts.length; i++) drive(this.karts[i], actions, 3 * i, this.dt);
      for (const world of this.worlds) world.step();
    }
  }

  /** m, averaged over the karts. */
  meanTravel() {
    const distances = this.karts.map(({ rigid, start }) => {
      const { x, y } = rigid.translation();
      return Math.hypot(x - start.x, y - start.y);
    });
    return distances.reduce((sum, distance) => sum + distance) / distances.length;
  }
}

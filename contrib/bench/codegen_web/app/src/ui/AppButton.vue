<script setup lang="ts">
const { variant = "primary", size = "md" } = defineProps<{ variant?: "primary" | "secondary"; size?: "sm" | "md" }>();
</script>

<template>
  <button
    :data-own="`${variant} ${size}`"
    class="rounded-control text-sm font-semibold"
    :class="[variant === 'primary' ? 'bg-accent text-on-accent' : 'text-ink ring ring-line ring-inset', size === 'sm' ? 'h-8 px-3' : 'h-10 px-4']"
  >
    <slot />
  </button>
</template>

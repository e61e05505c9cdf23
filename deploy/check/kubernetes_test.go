package check

import (
	"maps"
	"slices"
	"testing"
	"time"

	apps "k8s.io/api/apps/v1"
	core "k8s.io/api/core/v1"
	networking "k8s.io/api/networking/v1"
	policy "k8s.io/api/policy/v1"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/yaml"
)

// kustomize builds the manifests, and decodes each into its API type, refusing unknown fields.
func kustomize(t *testing.T, into map[string]any) {
	t.Helper()
	built, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(filesys.MakeFsOnDisk(), "../kubernetes")
	must(t, err)
	for _, resource := range built.Resources() {
		key := resource.GetApiVersion() + " " + resource.GetKind()
		if resource.GetKind() == "Service" {
			key += " " + resource.GetName()
		}
		object, ok := into[key]
		if !ok {
			t.Fatalf("%s is not checked", key)
		}
		if err := yaml.UnmarshalStrict([]byte(resource.MustYaml()), object); err != nil {
			t.Errorf("%s: %v", key, err)
		}
		delete(into, key)
	}
	for key := range into {
		t.Fatalf("%s is missing", key)
	}
}

func TestKubernetes(t *testing.T) {
	var (
		instances             apps.Deployment
		redis                 apps.StatefulSet
		service, redisService core.Service
		config                core.ConfigMap
		budget                policy.PodDisruptionBudget
		ingress               networking.Ingress
		fence                 networking.NetworkPolicy
	)
	kustomize(t, map[string]any{
		"apps/v1 Deployment": &instances, "apps/v1 StatefulSet": &redis,
		"v1 Service sliderace": &service, "v1 Service redis": &redisService,
		"v1 ConfigMap": &config, "v1 Namespace": new(core.Namespace), "policy/v1 PodDisruptionBudget": &budget,
		"networking.k8s.io/v1 Ingress": &ingress, "networking.k8s.io/v1 NetworkPolicy": &fence,
	})
	pod, store := instances.Spec.Template, redis.Spec.Template
	container := pod.Spec.Containers[0]
	grace := time.Duration(*pod.Spec.TerminationGracePeriodSeconds-container.Lifecycle.PreStop.Sleep.Seconds) * time.Second
	selects := func(pod core.PodTemplateSpec, selectors ...map[string]string) bool {
		return !slices.ContainsFunc(selectors, func(selector map[string]string) bool { return !maps.Equal(selector, pod.Labels) })
	}
	rule := ingress.Spec.Rules[0]
	for claim, holds := range map[string]bool{
		"the grace period fits the drain":   grace > drain,
		"the pods read the configuration":   container.EnvFrom[0].ConfigMapRef.Name == config.Name,
		"the ingress leads to the service":  rule.HTTP.Paths[0].Backend.Service.Name == service.Name,
		"the public URL is the ingress's":   config.Data["SLIDERACE_PUBLIC_URL"] == "https://"+rule.Host,
		"the instances find Redis":          config.Data["SLIDERACE_REDIS"] == "redis://"+redisService.Name+":6379",
		"the selectors match Redis":         selects(store, redis.Spec.Selector.MatchLabels, redisService.Spec.Selector, fence.Spec.PodSelector.MatchLabels),
		"the selectors match the instances": selects(pod, instances.Spec.Selector.MatchLabels, service.Spec.Selector, budget.Spec.Selector.MatchLabels),
		"Redis lets the instances in":       selects(pod, fence.Spec.Ingress[0].From[0].PodSelector.MatchLabels),
		"Redis being away restarts no pod":  container.LivenessProbe.HTTPGet.Path == "/healthz",
		"a full Redis leaves the site up":   container.ReadinessProbe.HTTPGet.Path == "/healthz" && container.StartupProbe.HTTPGet.Path == "/healthz",
		"a controller takes the ingress":    ingress.Spec.IngressClassName != nil,
		"WebSockets reach the service":      ingress.Annotations["nginx.org/websocket-services"] == service.Name,
	} {
		if !holds {
			t.Errorf("not so: %s", claim)
		}
	}
}

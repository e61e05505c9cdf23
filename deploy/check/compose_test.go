package check

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/compose-spec/compose-go/v2/loader"
	"github.com/compose-spec/compose-go/v2/types"
)

// loadCompose checks the file against the Compose schema, and for references that lead nowhere.
func loadCompose(t *testing.T, env types.Mapping) (*types.Project, error) {
	t.Helper()
	folder, err := filepath.Abs("..")
	must(t, err)
	return loader.LoadWithContext(t.Context(), types.ConfigDetails{
		WorkingDir: folder, Environment: env,
		ConfigFiles: []types.ConfigFile{{Filename: filepath.Join(folder, "compose.yaml")}},
	})
}

func TestCompose(t *testing.T) {
	project, err := loadCompose(t, types.Mapping{"PUBLIC_URL": "http://192.168.1.20:8080", "GRAFANA_PASSWORD": "secret"})
	must(t, err)
	instances := 0
	for name, service := range project.Services {
		for _, volume := range service.Volumes {
			if _, err := os.Stat(volume.Source); volume.Type == types.VolumeTypeBind && err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
		for _, port := range service.Ports {
			if name != "proxy" && port.HostIP != "127.0.0.1" {
				t.Errorf("%s is open to the network on port %s", name, port.Published)
			}
		}
		if service.Build != nil {
			instances++
			checkInstance(t, project, service)
		}
	}
	if instances != 2 {
		t.Errorf("%d instances, want 2", instances)
	}
}

func checkInstance(t *testing.T, project *types.Project, service types.ServiceConfig) {
	t.Helper()
	_, err := os.Stat(filepath.Join(service.Build.Context, service.Build.Dockerfile))
	must(t, err)
	if time.Duration(*service.StopGracePeriod) <= drain {
		t.Errorf("%s has no time to drain", service.Name)
	}
	if !strings.Contains(read(t, "nginx/compose.conf"), service.Name+":8080") ||
		!strings.Contains(read(t, "prometheus/prometheus.yml"), service.Name+*service.Environment["SLIDERACE_METRICS_ADDR"]) {
		t.Errorf("nginx or Prometheus leaves %s out", service.Name)
	}
	if service.Networks["back"].Ipv4Address == "" || project.Services["proxy"].DependsOn[service.Name].Restart {
		t.Errorf("replacing %s disturbs the proxy", service.Name)
	}
	if trusted := *service.Environment["SLIDERACE_TRUSTED_PROXIES"]; trusted != project.Networks["back"].Ipam.Config[0].Subnet {
		t.Errorf("%s trusts %s, which is not the proxy's network", service.Name, trusted)
	}
}

func TestComposeCanHideBehindAnotherProxy(t *testing.T) {
	project, err := loadCompose(t, types.Mapping{"PUBLIC_URL": "https://school.example", "GRAFANA_PASSWORD": "secret", "PORT": "127.0.0.1:8080"})
	must(t, err)
	if port := project.Services["proxy"].Ports[0]; port.HostIP != "127.0.0.1" || port.Published != "8080" {
		t.Errorf("the proxy is on %+v", port)
	}
}

func TestComposeHasNoDefaultPassword(t *testing.T) {
	_, err := loadCompose(t, types.Mapping{"PUBLIC_URL": "http://192.168.1.20:8080"})
	if err == nil || !strings.Contains(err.Error(), "GRAFANA_PASSWORD") {
		t.Errorf("got %v", err)
	}
}

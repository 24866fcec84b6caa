package blobtest

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
)

// S3 starts SeaweedFS. The test is skipped without BELEG_TEST_SLOW=1 or without the program weed.
func S3(t testing.TB) Server {
	t.Helper()
	const bucket, region = "beleg", "us-east-1"
	program := find(t, "weed", "SeaweedFS")
	folder, ports, id, secret := t.TempDir(), freePorts(t, 8), rand.Text(), rand.Text()
	identities := fmt.Sprintf(`{"identities": [{"name": "test", "actions": ["Admin", "Read", "Write", "List"],
		"credentials": [{"accessKey": %q, "secretKey": %q}]}]}`, id, secret)
	if err := os.WriteFile(filepath.Join(folder, "s3.json"), []byte(identities), 0o600); err != nil {
		t.Fatal(err)
	}
	address := loopback + ":" + ports[0]
	client, err := minio.New(address, &minio.Options{Creds: credentials.NewStaticV4(id, secret, ""), Region: region, MaxRetries: 1})
	if err != nil {
		t.Fatal(err)
	}
	// The gateway answers before it can store anything. Even so, a write may take up to 15 s while volumes are made.
	ready := func(ctx context.Context) error {
		err := client.MakeBucket(ctx, bucket, minio.MakeBucketOptions{})
		if err != nil && minio.ToErrorResponse(err).Code != minio.BucketAlreadyOwnedByYou {
			return err
		}
		if _, err := client.PutObject(ctx, bucket, "ready", strings.NewReader("x"), 1, minio.PutObjectOptions{}); err != nil {
			return err
		}
		return client.RemoveObject(ctx, bucket, "ready", minio.RemoveObjectOptions{})
	}
	stop := start(t, folder, ready, program, "server", "-dir=.", "-ip="+loopback, "-ip.bind="+loopback,
		"-master.telemetry=false", "-master.peers=none", "-master.volumeSizeLimitMB=256", "-volume.max=32", "-volume.minFreeSpace=0",
		"-s3", "-s3.config=s3.json", "-s3.port.iceberg=0", "-s3.localSocket=s3.sock", "-filer.localSocket=filer.sock",
		"-s3.port="+ports[0], "-s3.port.grpc="+ports[1], "-master.port="+ports[2], "-master.port.grpc="+ports[3],
		"-volume.port="+ports[4], "-volume.port.grpc="+ports[5], "-filer.port="+ports[6], "-filer.port.grpc="+ports[7])
	return Server{
		URL:  fmt.Sprintf("s3://%s?endpoint=http://%s&region=%s", bucket, address, region),
		Env:  []string{"AWS_ACCESS_KEY_ID=" + id, "AWS_SECRET_ACCESS_KEY=" + secret, "AWS_SESSION_TOKEN=", "AWS_EC2_METADATA_DISABLED=true"},
		Stop: stop,
	}
}
